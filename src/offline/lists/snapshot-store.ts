import { limits } from '#contract/limits';
import type { Changes } from '#contract/sync';
import type { DeviceDatabase, DeviceStores } from '../device-database';
import { withRoom } from '../history/room';
import type { Identified } from '../overlay';
import { isValid, type ReadToken, readTokenIn } from '../read-token';
import { encodeChunk, idsOf } from './chunk';
import { emptyHead, type Head, isSamePosition, type Position } from './head';
import { type Log, logIn, logStores } from './log';
import { deleteOldCopy, hasOldCopy, readOldChunk } from './old-format';
import { updateShownPages } from './shown-pages';

/** The state of the device when a request to `/sync` began. */
export interface SyncStart extends ReadToken {
  head: Head | undefined;
  /** Whether release 2.0.0 has left a copy, perhaps beside this one. */
  hasOldCopy: boolean;
  at: number;
}

export const isTooLarge = ({ total = 0 }: Changes<unknown>) => total > limits.rowsOnDevice;

export type SnapshotStore = ReturnType<typeof createSnapshotStore>;

/** The snapshots in storage. Each step is one transaction, so tabs may take any at any time. */
export function createSnapshotStore(database: DeviceDatabase, onChange: () => void) {
  const inLog =
    (mode: 'readonly' | 'readwrite') =>
    <T>(resource: string, work: (log: Log, store: DeviceStores) => Promise<T>) =>
      withRoom(database, () =>
        database.transact(logStores, mode, (store) => work(logIn(store, resource), store)),
      );
  const [read, write] = [inLog('readonly'), inLog('readwrite')];

  /** Writes only if the snapshot still stands where it did: a page and its cursor commit together, once. */
  async function advance(
    resource: string,
    from: SyncStart,
    work: (log: Log, head?: Head) => Promise<unknown>,
  ) {
    await write(resource, async (log, store) => {
      const [head, isSameOwner] = await Promise.all([log.head(), isValid(from, store('keyval'))]);
      if (isSameOwner && head?.copy === from.head?.copy && head?.cursor === from.head?.cursor)
        await work(log, head);
    });
    onChange();
  }

  function append(resource: string, from: SyncStart, page: Changes<Identified>) {
    const { rows, removed, cursor, scope, more } = page;
    if (isTooLarge(page)) {
      return advance(resource, from, async (log) => {
        await log.delete();
        await log.putHead({ ...emptyHead(), state: 'too-large', total: page.total ?? 0, scope, at: from.at });
      });
    }

    const chunk = rows.length + removed.length > 0 && encodeChunk(rows, removed);
    return advance(resource, from, async (log, held) => {
      const head = held && held.state !== 'too-large' ? held : emptyHead();
      const last = head.last + (chunk ? 1 : 0);
      const received = head.received + rows.length;
      if (chunk && head.state === 'complete') await updateShownPages(log, page);
      const next: Head = {
        ...head,
        cursor,
        scope,
        received,
        // A server of release 2.0.0 sends none with the last page.
        total: page.total ?? (head.state === 'partial' ? received : head.total),
        last,
        chunks: chunk ? [...head.chunks, last] : head.chunks,
        lastRemoval: removed.length > 0 ? last : head.lastRemoval,
        ...(!more && { state: 'complete', seen: from.seen, at: from.at }),
      };
      await Promise.all([log.putHead(next), chunk && log.putChunk(last, chunk)]);
    });
  }

  return {
    /** Runs one transaction on a snapshot's log. */
    read,
    /** Runs one that writes, and tells no other tab: it must leave the rows as they are. */
    write,

    /** Runs `work` only if the snapshot has not moved on from `position`. For what was worked out from its rows. */
    writeAt: (resource: string, position: Position, work: (log: Log) => Promise<unknown>) =>
      write(resource, async (log) => {
        const head = await log.head();
        if (isSamePosition(head, position) && !head?.isOldFormat) await work(log);
      }),

    heads: (resources: readonly string[]) =>
      database.transact(['keyval'], 'readonly', (store) =>
        Promise.all(resources.map((resource) => logIn(store, resource).head())),
      ),

    /** Call before a request to `/sync`, and hand the result to `append` or `restart` with the answer. */
    beginSync: (resource: string) =>
      database.transact(['keyval'], 'readonly', async (store): Promise<SyncStart> => {
        const [token, head, hasOld] = await Promise.all([
          readTokenIn(store('keyval')),
          logIn(store, resource).head(),
          hasOldCopy(store, resource),
        ]);
        return { ...token, head, hasOldCopy: hasOld, at: Date.now() };
      }),

    append,

    restart: (resource: string, from: SyncStart) => advance(resource, from, (log) => log.delete()),

    drop: (resource: string) => write(resource, (log) => log.delete()).then(onChange),

    /**
     * Turns what release 2.0.0 stored into chunks, with the same cursor. It is one transaction, so a crash or a full
     * disk leaves the old copy whole. If a tab of that release has downloaded the list again since, that copy goes.
     */
    async convertOldCopy(resource: string) {
      const isConverted = await write(resource, async (log, store) => {
        const head = await log.head();
        if (head?.isOldFormat) {
          let received = 0;
          for (const number of head.chunks) {
            const chunk = await readOldChunk(store, resource, number);
            received += idsOf(chunk.ids).held.length;
            await log.putChunk(number, chunk);
          }
          const total = head.state === 'complete' ? received : head.total;
          await log.putHead({ ...head, received, total, isOldFormat: undefined });
        }
        await deleteOldCopy(store, resource);
        return head?.isOldFormat;
      });
      if (isConverted) onChange();
    },
  };
}
