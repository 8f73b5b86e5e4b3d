import { createStore } from 'zustand/vanilla';
import { coalesce } from './job';
import type { Outbox } from './outbox';
import type { Identified, LocalChanges } from './overlay';
import type { Head, SnapshotStore } from './snapshot-store';

export interface Snapshot {
  head: Head | undefined;
  rows: readonly Identified[];
}

export interface ReplicaState extends LocalChanges {
  /** A resource is absent until its snapshot has been read from storage. */
  snapshots: Readonly<Record<string, Snapshot>>;
}

export const emptyReplica: ReplicaState = { entries: [], confirmed: [], snapshots: {} };

/** Small enough that reading a large snapshot never holds up a frame for long. */
const rowsAtOnce = 500;

interface Wiring {
  outbox: Outbox;
  snapshots: SnapshotStore;
  owner: string;
  resources: readonly string[];
}

/** A tab's copy, in memory, of what the device holds for one user. */
export function createReplica({ outbox, snapshots, owner, resources }: Wiring) {
  const store = createStore<ReplicaState>(() => emptyReplica);

  async function catchUp(resource: string, before: Snapshot | undefined): Promise<Snapshot> {
    let have = before?.head;
    let byId: Map<string, Identified> | undefined;
    for (;;) {
      const { head, slots } = await snapshots.readAfter(resource, have, rowsAtOnce);
      if (head?.copy !== have?.copy) byId = new Map();
      for (const { id, row } of slots) {
        byId ??= new Map(before?.rows.map((held) => [held.id, held]));
        if (row) byId.set(id, row);
        else byId.delete(id);
      }
      const last = slots.at(-1);
      // Unchanged rows keep their identity, so that nothing derived from them is computed again.
      if (!head || !last || slots.length < rowsAtOnce)
        return { head, rows: byId ? [...byId.values()] : (before?.rows ?? []) };
      have = { ...head, arrival: last.arrival };
    }
  }

  const reloadChanges = coalesce(async () => store.setState(await outbox.list(owner)));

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
