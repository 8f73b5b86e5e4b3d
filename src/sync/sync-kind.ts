import type { BacklogState } from '@/offline/backlog';
import { isPartial } from '@/offline/lists/head';
import type { RefreshState } from '@/offline/lists/refresher';
import type { ReplicaState } from '@/offline/replica';
import type { SendState } from '@/offline/syncer';

export type SyncKind =
  | 'needsYou'
  | 'offline'
  | 'stalled'
  | 'busy'
  | 'syncing'
  | 'behind'
  | 'preparing'
  | 'tooLarge'
  | 'othersUnsent'
  | 'synced'
  | 'online';

/** The state of a syncer's stores, and what only the page knows. */
export interface SyncFacts
  extends Pick<ReplicaState, 'entries' | 'others' | 'heads'>, RefreshState, SendState {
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

/** How many lists have more rows than a device keeps. */
export const countTooLarge = ({ heads }: Pick<SyncFacts, 'heads'>) =>
  Object.values(heads).filter((head) => head?.state === 'too-large').length;

/** What the pill says: the most pressing thing that is true of this device. */
export function syncKind(facts: SyncFacts): SyncKind {
  const { entries, resources, heads, extras } = facts;

  if (entries.some(({ parked }) => parked)) return 'needsYou';
  if (facts.isOffline) return 'offline';
  if (entries.length > 0 && facts.obstacle === 'busy') return 'busy';
  if (entries.length > 0) return facts.obstacle ? 'stalled' : 'syncing';
  if (facts.trouble || extras === 'failed') return 'behind';
  if (resources.some((resource) => isPartial(heads[resource])) || extras === 'pending') return 'preparing';
  if (!facts.keepsLists) return 'online';
  if (facts.behind.length > 0 || extras !== 'stored' || !facts.isInTouch) return 'syncing';
  if (countTooLarge(facts) > 0) return 'tooLarge';
  return facts.others.length > 0 ? 'othersUnsent' : 'synced';
}
