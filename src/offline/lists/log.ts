import type { DeviceStores } from '../device-database';
import { type Chunk, MissingChunk } from './chunk';
import type { Head } from './head';
import { deleteOldCopy, oldHeadPrefix, readOldChunk, readOldHead } from './old-format';

// Where a snapshot lies in IndexedDB. It uses the stores of release 2.0.0 under keys of its own. So a tab of that
// release can still open the database, does not misread these entries, and wipes them when it signs out.

/** The stores that a transaction on a log needs. */
export const logStores = ['keyval', 'rows'] as const;

const prefix = 'list:';

/** What is worked out from a list's rows and kept beside them, so that it goes when they do. */
export type NoteName = 'shown' | 'images' | 'work';

export type Log = ReturnType<typeof logIn>;

/** One snapshot, within a transaction. */
export function logIn(store: DeviceStores, resource: string) {
  const name = prefix + resource;
  const get = async (id: string) =>
    ((await store('rows').get([name, id])) as { text: string } | undefined)?.text;
  const put = async (id: string, text: string) => store('rows').put({ resource: name, id, text });

  /** One of a chunk's two texts. */
  async function part(which: keyof Chunk, head: Head, number: number) {
    if (head.isOldFormat) return (await readOldChunk(store, resource, number))[which];
    const text = await get(`${which} ${number}`);
    if (text === undefined) throw new MissingChunk(`Chunk ${number} of ${resource} is missing`);
    return text;
  }

  return {
    head: async () =>
      ((await store('keyval').get(name)) as Head | undefined) ?? (await readOldHead(store, resource)),
    putHead: async (head: Head) => store('keyval').put(head, name),

    part,
    putChunk: (number: number, { ids, content }: Chunk) =>
      Promise.all([put(`ids ${number}`, ids), put(`content ${number}`, content)]),
    deleteChunk: (number: number) =>
      Promise.all(['ids', 'content'].map((which) => store('rows').delete([name, `${which} ${number}`]))),

    note: async (id: NoteName): Promise<unknown> => JSON.parse((await get(id)) ?? 'null'),
    putNote: (id: NoteName, note: unknown) => put(id, JSON.stringify(note)),

    async delete() {
      await store('rows').delete(IDBKeyRange.bound([name], [name, []]));
      await store('keyval').delete(name);
      await deleteOldCopy(store, resource);
    },
  };
}

const headPrefixes = [prefix, oldHeadPrefix];

export const isHeadKey = (key: string) => headPrefixes.some((start) => key.startsWith(start));

/** Deletes every snapshot but those that `isKept` names, and returns the resources of those. */
export async function deleteLogs(store: DeviceStores, isKept: (resource: string, head: Head) => boolean) {
  const keys = await store('keyval').getAllKeys();
  const resources = new Set(keys.filter(isHeadKey).map((key) => key.slice(key.indexOf(':') + 1)));
  for (const resource of resources) {
    const log = logIn(store, resource);
    const head = await log.head();
    if (head && isKept(resource, head)) continue;
    await log.delete();
    resources.delete(resource);
  }
  return resources;
}
