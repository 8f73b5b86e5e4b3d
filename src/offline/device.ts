import { createStore } from 'zustand/vanilla';
import { onAnnouncement } from '@/api/channel';
import { client, lock } from '@/api/client';
import { SessionEnded } from '@/api/errors';
import { announceWrite, onOldReleaseWrite } from './announce-writes';
import { type DeviceDatabase, openDeviceDatabase } from './device-database';
import { createDictionaryStore } from './dictionary-store';
import { requestBackgroundSync } from './installation';
import type { Lists } from './lists/lists';
import type { EnsureType } from './lists/pull';
import type { RefreshState } from './lists/refresher';
import { createSnapshotStore } from './lists/snapshot-store';
import { createOutbox, type OtherOwner } from './outbox/outbox';
import { emptyReplica, type ReplicaState, type Resources } from './replica';
import { createStoredReads } from './stored-reads';
import { createSyncer, type SendState, type Syncer } from './syncer';

// The page's wiring of the offline parts. The worker wires its own.

export interface DeviceState extends ReplicaState, RefreshState, SendState {
  /** Answers questions about the lists, while somebody is signed in. */
  lists: Lists | undefined;
  /** The collections of which the signed-in user has, or is getting, a snapshot. */
  resources: readonly string[];
  /** The collections of which only the latest part is kept. Null until the device has that. */
  excerpts: Readonly<Record<string, Excerpt | null | undefined>>;
}

interface Excerpt {
  count: number;
  at: number;
}

const idle: DeviceState = {
  ...emptyReplica,
  behind: [],
  trouble: null,
  obstacle: undefined,
  fileObstacle: undefined,
  lists: undefined,
  resources: [],
  excerpts: {},
};
export const device = createStore<DeviceState>(() => idle);

let running: Syncer | undefined;

const reload = () => void running?.replica.reload();
onAnnouncement('stored', reload);
onOldReleaseWrite(() => {
  outbox.invalidate();
  reload();
});

function changed() {
  announceWrite();
  reload();
}

export const plainDatabase = openDeviceDatabase();

/** Filled in when someone unlocks a shared device: their encrypted database, and their colleagues' counts. */
export const sharedMode: { database?: DeviceDatabase; others?: () => Promise<OtherOwner[]> } = {};

export const database: DeviceDatabase = {
  transact: (stores, mode, work) => (sharedMode.database ?? plainDatabase).transact(stores, mode, work),
};
export const snapshots = createSnapshotStore(database, changed);
export const outbox = createOutbox(database, changed);
export const storedReads = createStoredReads(database);
export const dictionaryStore = createDictionaryStore(database);

export function syncer() {
  if (!running) throw new SessionEnded('signed out');
  return running;
}

interface Start {
  owner: string;
  ownerName: string;
  resources: Resources;
  signal: AbortSignal;
  recheckAccount: () => void;
  ensureType: EnsureType;
}

/** Shows and syncs one user's data until `signal` ends it. Resolves once it knows their unsent changes and their lists. */
export async function startSyncer(start: Start) {
  const started = createSyncer({
    ...start,
    client,
    lock,
    outbox,
    snapshots,
    othersElsewhere: sharedMode.others,
    onUnsent: requestBackgroundSync,
  });
  running = started;
  device.setState({ ...idle, lists: started.lists, resources: start.resources.getState() });
  const stops = [
    started.replica.store.subscribe(publish),
    started.refreshState.subscribe(publish),
    started.sendState.subscribe(publish),
    start.resources.subscribe((resources) => publish({ resources })),
  ];
  function publish(state: Partial<DeviceState>) {
    device.setState(state);
  }
  start.signal.addEventListener('abort', () => {
    for (const stop of stops) stop();
    running = undefined;
    device.setState(idle);
  });
  await started.replica.reload();
}

/** Null says that the device is still fetching it, and `undefined` that it is no longer kept. */
export const noteExcerpt = (resource: string, excerpt: Excerpt | null | undefined) =>
  device.setState(({ excerpts }) => ({ excerpts: { ...excerpts, [resource]: excerpt } }));
