import type { DeviceStores } from '../device-database';
import { remember } from '../history/history';
import { withRoom } from '../history/room';
import type { Outbox } from '../outbox/outbox';
import { isValid, type ReadToken, readTokenIn } from '../read-token';
import { draftPrefix, imagesKey, type StoredRead } from '../stored-reads';
import { bytesKey, fileKey, type HeldFile, heldFilesIn, type Part, parts } from './held-file';

/** Bytes, because WebKit refuses to store a `Blob` in a private window. */
export interface FileBytes {
  bytes: ArrayBuffer;
  type: string;
}

export type PickedFile = Pick<HeldFile, 'id' | 'name' | 'sha256'> & {
  content: FileBytes;
  thumbnail?: FileBytes | undefined;
};

/** A copy of a file that the server has is a stored read, and goes when those are wiped. */
export const copyKey = (id: string, part: Part) => [imagesKey, id, part];

/** How long a file that a form was left with stays, once no draft or change holds it. */
export const abandonedAfterMs = 7 * 86_400_000;

const fileIn = async (store: DeviceStores, id: string) =>
  (await store('outbox').get(fileKey(id))) as HeldFile | undefined;

/** Those of a file that is no longer held belong to its author's history. */
export async function bytesIn(store: DeviceStores, id: string, part: Part): Promise<FileBytes | undefined> {
  const stored = (await fileIn(store, id)) && (await store('outbox').get(bytesKey(id, part)));
  const found = stored as FileBytes | undefined;
  return found && { bytes: found.bytes, type: found.type };
}

const heldAmong = async (store: DeviceStores, ids: readonly string[]) =>
  (await Promise.all(ids.map((id) => fileIn(store, id)))).filter((file) => file !== undefined);

const deleteFrom = (store: DeviceStores, id: string) =>
  Promise.all(
    [fileKey(id), ...parts.map((part) => bytesKey(id, part))].map((key) => store('outbox').delete(key)),
  );

/** Every form's draft, whoever made it, as one text in which to look for ids. */
const draftsIn = async (store: DeviceStores) =>
  JSON.stringify(await store('keyval').getAll(IDBKeyRange.bound(draftPrefix, `${draftPrefix}\uffff`)));

export type FileStore = ReturnType<typeof fileStoreOf>;

/** The files that were picked on this device, and that the server does not have yet. */
export function fileStoreOf({ database, onChange }: Pick<Outbox, 'database' | 'onChange'>) {
  const read = <T>(work: (store: DeviceStores) => Promise<T>) =>
    database.transact(['outbox', 'keyval'], 'readonly', work);

  /** `work` tells whether it has written anything. */
  async function write(
    work: (store: DeviceStores) => Promise<boolean>,
    mode: 'durable' | 'readwrite' = 'readwrite',
  ) {
    if (await withRoom(database, () => database.transact(['outbox', 'keyval'], mode, work))) onChange();
  }

  /** A file that has gone meanwhile is left alone. */
  const update = (ids: readonly string[], change: Partial<HeldFile>) =>
    write(async (store) => {
      const files = await heldAmong(store, ids);
      await Promise.all(files.map((file) => store('outbox').put({ ...file, ...change })));
      return files.length > 0;
    });

  const remove = (ids: readonly string[]) =>
    write(async (store) => {
      const files = await heldAmong(store, ids);
      await Promise.all(files.map(({ id }) => deleteFrom(store, id)));
      return files.length > 0;
    });

  return {
    update,
    remove,
    all: () => read(heldFilesIn),
    read: (id: string, part: Part) => read((store) => bytesIn(store, id, part)),
    token: () => read((store) => readTokenIn(store('keyval'))),

    /** Resolves once the disk has it: a tablet may end the page as soon as the camera opens again. */
    add: (author: string, { content, thumbnail, ...picked }: PickedFile) =>
      write(async (store) => {
        const { id } = picked;
        await store('outbox').put({ ...content, author, position: bytesKey(id, 'content') });
        if (thumbnail)
          await store('outbox').put({ ...thumbnail, author, position: bytesKey(id, 'thumbnail') });
        await store('outbox').put({
          ...picked,
          position: fileKey(id),
          author,
          type: content.type,
          size: content.bytes.byteLength,
          thumbnailSize: thumbnail?.bytes.byteLength ?? 0,
          inForm: true,
          pickedAt: Date.now(),
        } satisfies HeldFile);
        return true;
      }, 'durable'),

    /**
     * Moves a file that the server has to its author's history. A copy stays among the reads, so that it need not be
     * downloaded.
     */
    async settle(id: string, token: ReadToken) {
      const keepCopy = async (store: DeviceStores) => {
        if (!(await isValid(token, store('keyval')))) return;
        for (const part of parts) {
          const [key, data] = [copyKey(id, part), await bytesIn(store, id, part)];
          const copy: StoredRead = { key, data, seen: token.seen, at: Date.now() };
          if (data) await store('reads').put(copy, JSON.stringify(key));
        }
      };
      const moveToHistory = async (store: DeviceStores) => {
        const file = await fileIn(store, id);
        if (!file) return false;
        await (file.record ? remember(store, file.author, [{ file }]) : deleteFrom(store, id));
        await store('outbox').delete(file.position);
        return true;
      };
      // On a full device the file must count as sent all the same.
      await database.transact(['outbox', 'keyval', 'reads'], 'readwrite', keepCopy).catch(() => undefined);
      await write(moveToHistory).catch(() => remove([id]));
    },

    /**
     * Frees the files that no change or draft holds. One that a form may still hold waits until both the device's clock
     * and the server's, as last heard, say that it has been unused for a week: either alone may have jumped.
     */
    sweep: (serverTime: number | undefined) =>
      write(async (store) => {
        const loose = (await heldFilesIn(store)).filter(({ record }) => !record);
        const drafts = loose.length > 0 ? await draftsIn(store) : '';
        const now = serverTime === undefined ? undefined : { device: Date.now(), server: serverTime };
        const isAbandoned = ({ unusedSince: since }: HeldFile) =>
          now && since && Math.min(now.device - since.device, now.server - since.server) > abandonedAfterMs;

        let hasFreed = false;
        for (const file of loose) {
          if (drafts.includes(file.id)) {
            if (file.unusedSince) await store('outbox').put({ ...file, unusedSince: undefined });
          } else if (!file.inForm || isAbandoned(file)) {
            await deleteFrom(store, file.id);
            hasFreed = true;
          } else if (now && !file.unusedSince) {
            await store('outbox').put({ ...file, unusedSince: now });
          }
        }
        return hasFreed;
      }),
  };
}
