import { createStore } from 'zustand/vanilla';
import { coalesce } from './job';
import { reusing } from './mirror';
import type { OtherOwner, Outbox } from './outbox';
import { changesAfter, type Identified, type LocalChanges, overlay } from './overlay';
import type { Head, SnapshotStore } from './snapshot-store';

export interface Snapshot {
  head: Head | undefined;
  rows: readonly Identified[];
}

export interface ReplicaState extends LocalChanges {
  others: readonly OtherOwner[];
  /** A resource is absent until its snapshot has been read from storage. */
  snapshots: Readonly<Record<string, Snapshot>>;
}

export const emptyReplica: ReplicaState = { entries: [], confirmed: [], others: [], snapshots: {} };

/** The rows that the device holds of a collection, with the user's changes laid over them. */
export function rowsIn<Row extends Identified>(state: ReplicaState, resource: string) {
  const { head, rows = [] } = state.snapshots[resource] ?? {};
  return overlay(rows as readonly Row[], changesAfter(head?.seen ?? 0, resource, state));
}

interface Wiring {
  outbox: Outbox;
  snapshots: SnapshotStore;
  owner: string;
  resources: readonly string[];
}

/** The same array for as long as it holds the same things, so that nothing derived from it is computed again. */
export const keptIfSame = <T>(held: readonly T[], read: readonly T[]) =>
  held.length === read.length && held.every((one, at) => one === read[at]) ? held : read;

/** A tab's copy, in memory, of what the device holds for one user. */
export function createReplica({ outbox, snapshots, owner, resources }: Wiring) {
  const store = createStore<ReplicaState>(() => emptyReplica);

  async function catchUp(resource: string, before: Snapshot | undefined): Promise<Snapshot> {
    const { head, slots } = await snapshots.readAfter(resource, before?.head);
    const held = before && head?.copy === before.head?.copy ? before.rows : [];
    // Unchanged rows keep their identity, so that nothing derived from them is computed again.
    if (slots.length === 0) return { head, rows: held };

    const byId = new Map(held.map((row) => [row.id, row]));
    for (const { id, row } of slots) {
      if (row) byId.set(id, row);
      else byId.delete(id);
    }
    return { head, rows: [...byId.values()] };
  }

  const reloadChanges = coalesce(async () => {
    const { entries, confirmed, others } = await outbox.list(owner);
    store.setState((held) => ({
      entries: keptIfSame(held.entries, entries),
      confirmed: keptIfSame(held.confirmed, confirmed),
      others: keptIfSame(held.others, reusing(held.others, others)),
    }));
  });

  const reloadSnapshots = resources.map((resource) =>
    coalesce(async () => {
      const before = store.getState().snapshots[resource];
      // With storage failing, lists fall back on the server.
      const next = await catchUp(resource, before).catch(() => before ?? { head: undefined, rows: [] });
      if (next.rows === before?.rows && next.head?.at === before.head?.at) return;
      store.setState((state) => ({ snapshots: { ...state.snapshots, [resource]: next } }));
    }),
  );

  return {
    store,
    reloadChanges,
    /** Reads what this tab, another or the worker has stored since the last time. */
    async reload() {
      await Promise.allSettled([reloadChanges(), ...reloadSnapshots.map((reload) => reload())]);
    },
  };
}
