import { createStore } from 'zustand/vanilla';
import { announce, onAnnouncement } from '@/api/channel';
import { client, lock } from '@/api/client';
import { openSessionStore } from '@/api/vault';
import { createContact } from '@/offline/contact/contact';
import { createIdentityStore, type Identity } from '@/offline/contact/identity';
import { type Tally, tallyPlain } from '@/offline/contact/tally';
import { outbox, plainDatabase } from '@/offline/device';
import { coalesce } from '@/offline/job';
import { listPeople, type PersonAtWork } from '@/offline/shared/people';
import { openSharedDatabase, type SharedDevice } from '@/offline/shared/shared-database';

// The page's wiring of what concerns this browser as a device. The worker wires its own.

export const sharedDevice: SharedDevice = { database: openSharedDatabase(), locks: navigator.locks };
export const identity = createIdentityStore(openSessionStore());

/** What a shared device may show to anyone. */
export interface Roster {
  /** Absent until it has been read. */
  people?: readonly PersonAtWork[];
  /** Those who left changes here before it was shared, and have not enrolled since. */
  earlier: readonly Tally[];
  sharing?: Identity['sharing'];
}

export const roster = createStore<Roster>(() => ({ earlier: [] }));

export const reloadRoster = coalesce(async () => {
  const [people, left, held] = await Promise.all([
    listPeople(sharedDevice.database),
    tallyPlain(plainDatabase),
    identity.read(),
  ]);
  const earlier = left.filter(({ userId }) => !people.some((person) => person.userId === userId));
  roster.setState({ people, earlier, sharing: held?.sharing });
});

/** Has every tab read the people and their counts again, for the lock screen and for the pill. */
export function rosterChanged() {
  announce('roster');
  outbox.onChange();
  void reloadRoster().catch(() => undefined);
}
onAnnouncement('roster', () => void reloadRoster().catch(() => undefined));

export const contact = createContact({
  identity,
  plain: plainDatabase,
  device: sharedDevice,
  client,
  lock,
  onChange: rosterChanged,
});
