import type { Bytes } from '#contract/cipher';
import type { Standing, Work } from '#contract/device-contact';
import { unlessFull, withSharedRoom } from './others-room';
import { mostFailures, unwrapWithPin, waitLeftMs } from './pin';
import {
  allStores,
  type Label,
  type Person,
  type SharedDatabase,
  type SharedStores,
  startingWith,
} from './shared-database';

export type PersonAtWork = Person & { work: Work };

const oldest = (times: readonly number[]) =>
  times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : null;

/** Counts changes and files, given when each was made. */
export const workOf = (unsent: readonly number[], parked: readonly number[]): Work => ({
  unsent: unsent.length,
  unsentSince: oldest(unsent),
  parked: parked.length,
  parkedSince: oldest(parked),
});

export const sumOf = (a: Work, b: Work): Work => ({
  unsent: a.unsent + b.unsent,
  unsentSince: oldest([a.unsentSince, b.unsentSince].filter((time) => time !== null)),
  parked: a.parked + b.parked,
  parkedSince: oldest([a.parkedSince, b.parkedSince].filter((time) => time !== null)),
});

export const amountOf = ({ unsent, parked }: Work) => unsent + parked;

async function workIn(store: SharedStores, userId: string) {
  const labels = await store('labels').getAll(startingWith(userId));
  const times = (state: Label['state']) =>
    labels.flatMap((label) => (label.state === state ? label.madeAt : []));
  return workOf(times('waiting'), times('needs-author'));
}

/** Everyone who is enrolled, with what the lock screen may say of their work. */
export const listPeople = (database: SharedDatabase): Promise<PersonAtWork[]> =>
  database.transact(['people', 'labels'], 'readonly', async (store) =>
    Promise.all(
      (await store('people').getAll()).map(async (person) => ({
        ...person,
        work: await workIn(store, person.userId),
      })),
    ),
  );

export const findPerson = (database: SharedDatabase, userId: string) =>
  database.transact(['people'], 'readonly', (store) => store('people').get(userId));

export const putPerson = (database: SharedDatabase, person: Person) =>
  withSharedRoom(database, () =>
    database.transact(['people'], 'durable', (store) => store('people').put(person)),
  );

/** Resolves with the person as they were before. One who has left is not brought back. */
export const changePerson = (
  database: SharedDatabase,
  userId: string,
  change: (person: Person) => Partial<Person>,
) =>
  withSharedRoom(database, () =>
    database.transact(['people'], 'durable', async (store) => {
      const person = await store('people').get(userId);
      if (person) await store('people').put({ ...person, ...change(person) });
      return person;
    }),
  );

const erase = (store: SharedStores, userId: string) =>
  Promise.all(allStores.map((name) => store(name).delete(name === 'people' ? userId : startingWith(userId))));

/** Takes a person off the device, with everything of theirs. */
export const erasePerson = (database: SharedDatabase, userId: string) =>
  database.transact(allStores, 'durable', (store) => erase(store, userId));

export const needsPassword = ({ pin, isSignedOut }: Person) => !pin || isSignedOut;

/**
 * The person's data key if the PIN is right; nothing if it is wrong, or may not be tried now. With no room to count the
 * try it rejects, whatever the PIN. Once counted, a try is always answered.
 */
export async function tryPin(
  database: SharedDatabase,
  userId: string,
  pin: string,
): Promise<Bytes | undefined> {
  const now = Date.now();
  const mayTry = (person: Person) => person.failures < mostFailures && waitLeftMs(person, now) === 0;
  // Counted beforehand, or closing the page in time would make a try free.
  const before = await changePerson(database, userId, (person) =>
    mayTry(person) ? { failures: person.failures + 1, failedAt: now } : {},
  );
  const dataKey = before?.pin && mayTry(before) ? await unwrapWithPin(pin, userId, before.pin) : undefined;
  await changePerson(database, userId, ({ failures }) =>
    dataKey ? { failures: 0, absentSince: undefined } : failures >= mostFailures ? { pin: undefined } : {},
  ).catch(unlessFull);
  return dataKey;
}

/**
 * Shuts out those whose keys the server has ended, and frees the room of their lists. Their work stays, for the server
 * gives them their data key again when they sign in. Someone who was removed, and has none, leaves altogether.
 */
export const shutOut = (database: SharedDatabase, ended: Standing['ended']) =>
  database.transact(allStores, 'durable', async (store) => {
    for (const person of await store('people').getAll()) {
      const { userId } = person;
      const ending = ended.find(({ keyId }) => keyId === person.keyId);
      if (!ending) continue;
      if (ending.isRemoved && amountOf(await workIn(store, userId)) === 0) {
        await erase(store, userId);
        continue;
      }
      await store('people').put({ ...person, pin: undefined, isSignedOut: true });
      for (const name of ['rows', 'reads'])
        for (const part of ['values', 'names'] as const) await store(part).delete(startingWith(userId, name));
    }
  });
