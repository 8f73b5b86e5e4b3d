import type { BacklogState } from '@/offline/backlog';
import { isUnsent } from '@/offline/files/held-file';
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
  extends Pick<ReplicaState, 'entries' | 'files' | 'lost' | 'others' | 'heads'>, RefreshState, SendState {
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

type Unsent = Pick<SyncFacts, 'entries' | 'files'>;

/** Changes and files alike. */
export const countUnsent = ({ entries, files }: Unsent) => entries.length + files.filter(isUnsent).length;

/** Those of them that wait for the user. */
export const countParked = ({ entries, files }: Unsent) =>
  entries.filter(({ parked }) => parked).length + files.filter(({ refusal }) => refusal !== undefined).length;

/** All that the user has to decide about, with what a restore has taken. */
export const countUndecided = (facts: Unsent & Pick<SyncFacts, 'lost'>) => countParked(facts) + facts.lost;

/** What the pill says: the most pressing thing that is true of this device. */
export function syncKind(facts: SyncFacts): SyncKind {
  const { resources, heads, extras } = facts;
  const obstacle = facts.obstacle ?? facts.fileObstacle;

  if (countUndecided(facts) > 0) return 'needsYou';
  if (facts.isOffline) return 'offline';
  if (countUnsent(facts) > 0) return obstacle === 'busy' ? 'busy' : obstacle ? 'stalled' : 'syncing';
  if (facts.trouble || extras === 'failed') return 'behind';
  if (resources.some((resource) => isPartial(heads[resource])) || extras === 'pending') return 'preparing';
  if (!facts.keepsLists) return 'online';
  if (facts.behind.length > 0 || extras !== 'stored' || !facts.isInTouch) return 'syncing';
  if (countTooLarge(facts) > 0) return 'tooLarge';
  return facts.others.length > 0 ? 'othersUnsent' : 'synced';
}
