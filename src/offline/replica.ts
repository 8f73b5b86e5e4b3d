import { createStore, type StoreApi } from 'zustand/vanilla';
import type { HeldFile } from './files/held-file';
import { coalesce } from './job';
import type { Head } from './lists/head';
import type { SnapshotStore } from './lists/snapshot-store';
import { reusing } from './outbox/mirror';
import type { OtherOwner, Outbox } from './outbox/outbox';
import type { LocalChanges } from './overlay';

export interface ReplicaState extends LocalChanges {
  /** The files that the user has picked, and that the server does not have yet. */
  files: readonly HeldFile[];
  /** How many of the user's changes and files a restore has taken, about which they have yet to decide. */
  lost: number;
  others: readonly OtherOwner[];
  /** Where each snapshot stands. Null if the device has nothing of it, and absent until the tab has looked. */
  heads: Readonly<Record<string, Head | null>>;
}

export const emptyReplica: ReplicaState = {
  entries: [],
  confirmed: [],
  files: [],
  lost: 0,
  others: [],
  heads: {},
};

/** The collections of which the device keeps a snapshot just now. */
export type Resources = Pick<StoreApi<readonly string[]>, 'getState' | 'subscribe'>;

/** Counts the work of the device's other people, where that is not in the same outbox. */
export type OthersElsewhere = (() => Promise<OtherOwner[]>) | undefined;

interface Wiring {
  othersElsewhere?: OthersElsewhere;
  outbox: Outbox;
  snapshots: SnapshotStore;
  owner: string;
  resources: Resources;
}

/** The same array for as long as it holds the same things, so that nothing derived from it is computed again. */
export const keptIfSame = <T>(held: readonly T[], read: readonly T[]) =>
  held.length === read.length && held.every((one, at) => one === read[at]) ? held : read;

export type Replica = ReturnType<typeof createReplica>;

/** What a tab always has in memory of one user's data: their changes, and the heads of their lists, but no rows. */
export function createReplica({ outbox, snapshots, owner, resources, othersElsewhere }: Wiring) {
  const store = createStore<ReplicaState>(() => emptyReplica);

  const reloadChanges = coalesce(async () => {
    const [listed, elsewhere] = await Promise.all([outbox.list(owner), othersElsewhere?.()]);
    const { entries, confirmed, files, lost } = listed;
    const others = elsewhere ?? listed.others;
    store.setState((held) => ({
      entries: keptIfSame(held.entries, entries),
      confirmed: keptIfSame(held.confirmed, confirmed),
      files: keptIfSame(held.files, reusing(held.files, files)),
      lost,
      others: keptIfSame(held.others, reusing(held.others, others)),
    }));
  });

  const reloadHeads = coalesce(async () => {
    const [names, before] = [resources.getState(), store.getState().heads];
    // With storage failing, a list that the tab knows nothing of falls back on the server.
    const read = await snapshots.heads(names).catch(() => names.map((name) => before[name]));
    const heads = Object.fromEntries(names.map((name, at) => [name, read[at] ?? null]));
    if (JSON.stringify(heads) !== JSON.stringify(before)) store.setState({ heads });
  });

  return {
    store,
    reloadChanges,
    /** Reads what this tab, another or the worker has stored since the last time. */
    async reload() {
      await Promise.allSettled([reloadChanges(), reloadHeads()]);
    },
  };
}
