import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { v7 as uuid } from 'uuid';
import { expect, test } from 'vitest';
import { randomBytes } from '#contract/cipher';
import { openDeviceDatabase } from '@/offline/device-database';
import { importDataKey, keysFrom } from '@/offline/shared/data-key';
import { openEncryptedDatabase } from '@/offline/shared/encrypted-database';
import { putPerson } from '@/offline/shared/people';
import { openSharedDatabase } from '@/offline/shared/shared-database';
import { webLocks } from '../support/device/web-locks';

const stores = ['outbox', 'confirmed', 'reads', 'rows', 'keyval'];

async function tablet() {
  const device = { database: openSharedDatabase(uuid()), locks: webLocks().of() };
  async function person(userId) {
    await putPerson(device.database, { userId });
    const keys = await keysFrom(await importDataKey(randomBytes()));
    return () => openEncryptedDatabase(device, userId, keys);
  }
  return { device, person };
}

const text = fc.constantFrom('a', 'a:1', 'a:2', 'b', 'b:1', '张');
const value = fc.constantFrom(
  { text: '维修 "x"' },
  { nested: [1, null, { deep: true }] },
  { bytes: new Uint8Array([1, 2, 3]).buffer },
  { map: new Map([['k', { list: [1] }]]) },
);
const number = fc.integer({ min: 1, max: 4 });

const calls = (name, key, range, put) =>
  fc.oneof(
    fc.tuple(fc.constant(name), fc.constantFrom('get', 'delete', 'count'), fc.tuple(key)),
    fc.tuple(fc.constant(name), fc.constantFrom('getAll', 'getAllKeys', 'delete', 'count'), fc.tuple(range)),
    fc.tuple(fc.constant(name), fc.constantFrom('getAll', 'getAllKeys', 'clear'), fc.constant([])),
    { weight: 3, arbitrary: fc.tuple(fc.constant(name), fc.constant('put'), put) },
  );

const call = fc.oneof(
  calls(
    'keyval',
    text,
    fc.constantFrom(
      IDBKeyRange.bound('a', 'a\uffff'),
      IDBKeyRange.bound('a:', 'a:\uffff'),
      IDBKeyRange.upperBound('a:'),
      IDBKeyRange.lowerBound('a:\uffff'),
      IDBKeyRange.bound('a:2', 'b:1'),
    ),
    fc.tuple(value, text),
  ),
  calls(
    'outbox',
    fc.oneof(number, text),
    fc.constantFrom(
      IDBKeyRange.upperBound(Infinity),
      IDBKeyRange.lowerBound(''),
      IDBKeyRange.bound('a', 'b'),
    ),
    fc.tuple(
      fc.oneof(
        value,
        fc.tuple(value, text).map(([one, position]) => ({ ...one, position })),
      ),
    ),
  ),
  calls(
    'rows',
    fc.tuple(text, text),
    text.map((resource) => IDBKeyRange.bound([resource], [resource, []])),
    fc.tuple(fc.record({ resource: text, id: text, value })),
  ),
);

const transaction = fc.record({
  steps: fc.array(call, { maxLength: 8 }),
  atOnce: fc.boolean(),
  fails: fc.nat(4).map((n) => n === 0),
});

function run(database, { steps, atOnce, fails }) {
  const answers = [];
  return database
    .transact(stores, 'readwrite', async (store) => {
      const make = ([name, method, args]) => store(name)[method](...args);
      if (atOnce) answers.push(...(await Promise.all(steps.map(make))));
      else for (const step of steps) answers.push(await make(step));
      if (fails) throw new Error('Called off');
    })
    .then(
      () => answers,
      (error) => [...answers, error.message],
    );
}

/** Tells bytes apart, which `toEqual` does not do for an `ArrayBuffer`. */
const readable = (answers) =>
  JSON.parse(
    JSON.stringify(answers, (_, one) =>
      one instanceof ArrayBuffer ? [...new Uint8Array(one)].join() : one instanceof Map ? [...one] : one,
    ),
  );

test('an encrypted database answers as IndexedDB does, from any tab, and undoes a transaction that fails', () =>
  fc.assert(
    fc.asyncProperty(fc.array(transaction, { maxLength: 6 }), async (transactions) => {
      const [plain, open] = [openDeviceDatabase(uuid()), await (await tablet()).person('ana')];
      const tabs = [open(), open()];
      const everything = { steps: stores.map((name) => [name, 'getAll', []]) };
      for (const [at, one] of [...transactions, everything].entries())
        expect(readable(await run(tabs[at % 2], one))).toEqual(readable(await run(plain, one)));
    }),
    { numRuns: 150, seed: 18 },
  ));

test('transactions of several tabs take turns', async () => {
  const open = await (await tablet()).person('ana');
  const count = (database) =>
    database.transact(['keyval'], 'readwrite', async (store) =>
      store('keyval').put(((await store('keyval').get('n')) ?? 0) + 1, 'n'),
    );
  await Promise.all([open(), open(), open()].flatMap((tab) => [count(tab), count(tab)]));
  expect(await open().transact(['keyval'], 'readonly', (store) => store('keyval').get('n'))).toBe(6);
});

test('people do not see each other’s values, and one that is moved to another key does not open', async () => {
  const { device, person } = await tablet();
  const [ana, bo] = [(await person('ana'))(), (await person('bo'))()];
  await ana.transact(['keyval'], 'readwrite', (store) =>
    Promise.all([store('keyval').put(1, 'a'), store('keyval').put(2, 'b')]),
  );
  expect(await bo.transact(['keyval'], 'readonly', (store) => store('keyval').getAll())).toEqual([]);

  await device.database.transact(['values'], 'readwrite', async (store) => {
    const [first, second] = await store('values').getAllKeys();
    await store('values').put(await store('values').get(first), second);
  });
  expect(await ana.transact(['keyval'], 'readonly', (store) => store('keyval').getAll())).toHaveLength(1);
});
