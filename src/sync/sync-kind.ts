import type { BacklogState } from '@/offline/backlog';
import type { ReplicaState } from '@/offline/replica';
import type { PullState } from '@/offline/syncer';

export type SyncKind =
  | 'needsYou'
  | 'offline'
  | 'stalled'
  | 'busy'
  | 'syncing'
  | 'behind'
  | 'preparing'
  | 'othersUnsent'
  | 'synced'
  | 'online';

/** The state of a syncer's two stores, and what only the page knows. */
export interface SyncFacts extends Pick<ReplicaState, 'entries' | 'others' | 'snapshots'>, PullState {
  /** The collections of which the device should have a snapshot. */
  resources: readonly string[];
  /** The last request got no answer. */
  isOffline: boolean;
  /** The live connection is up or the lists were just checked, so a colleague's change would be known. */
  isInTouch: boolean;
  /** Whether everything else that is promised for offline use is stored: the console's files, images, dictionaries. */
  extras: BacklogState['extras'];
  /** False for another vendor's server, of which no lists are kept. */
  keepsLists: boolean;
}

/** What the pill says: the most pressing thing that is true of this device. */
export function syncKind(facts: SyncFacts): SyncKind {
  const { entries, resources, snapshots, extras } = facts;
  const isPartial = (resource: string) => (snapshots[resource]?.head?.state ?? 'partial') === 'partial';

  if (entries.some(({ parked }) => parked)) return 'needsYou';
  if (facts.isOffline) return 'offline';
  if (entries.length > 0 && facts.obstacle === 'busy') return 'busy';
  if (entries.length > 0) return facts.obstacle ? 'stalled' : 'syncing';
  if (facts.trouble || extras === 'failed') return 'behind';
  if (resources.some(isPartial) || extras === 'pending') return 'preparing';
  if (!facts.keepsLists) return 'online';
  if (facts.behind.length > 0 || extras !== 'stored' || !facts.isInTouch) return 'syncing';
  return facts.others.length > 0 ? 'othersUnsent' : 'synced';
}
