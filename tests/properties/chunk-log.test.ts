import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openDeviceDatabase } from '@/offline/device-database';
import { contentOf } from '@/offline/lists/chunk';
import { mergeChunks } from '@/offline/lists/merge';
import { followLog, searchLog } from '@/offline/lists/read-log';
import { createSnapshotStore } from '@/offline/lists/snapshot-store';
import { createStoredReads } from '@/offline/stored-reads';
import { byId, forgetDevices } from '../support/device/device';
import { repeats } from '../support/repeats';

// The log of chunks against a map. Tabs append, merge and read, and between any two transactions of one, others may
// do the same, or it may crash.

const resource = 'things';
const ids = 'abcdefghijkl'.split('');
/** Small enough for a few steps to reach every rule. */
const rules = { chunksDue: 2, chunkSize: 3, removalsKept: 1 };

class Crash extends Error {}

async function openLog() {
  forgetDevices();
  const database = openDeviceDatabase();
  const reads = createStoredReads(database);
  await reads.setOwner(await reads.token(), { signInId: 'ann', rightsVersion: '1' });
  const snapshots = createSnapshotStore(database, () => {});
  const model = new Map();
  let version = 0;

  async function append(changes) {
    const rows = changes.flatMap(([id, isRemoved]) => (isRemoved ? [] : { id, version: ++version }));
    const removed = changes.flatMap(([id, isRemoved]) => (isRemoved ? id : []));
    for (const row of rows) model.set(row.id, row);
    for (const id of removed) model.delete(id);
    const page = { rows, removed, cursor: String(++version), more: false, total: model.size };
    await snapshots.append(resource, await snapshots.beginSync(resource), page);
  }

  return {
    database,
    snapshots,
    append,
    expected: () => Object.fromEntries(model),
    async restart() {
      await snapshots.restart(resource, await snapshots.beginSync(resource));
      model.clear();
    },
    /** The store as a tab has it, with `before` run ahead of each of its transactions. */
    interrupted: (before) =>
      createSnapshotStore(
        { ...database, transact: (...args) => before().then(() => database.transact(...args)) },
        () => {},
      ),
  };
}

function newReader() {
  const rows = new Map();
  return {
    rows,
    position: undefined,
    clear: () => rows.clear(),
    apply(text) {
      const content = contentOf(text);
      for (const id of content.removed) rows.delete(id);
      for (const row of content.rows) rows.set(row.id, row);
    },
  };
}

const changes = fc.uniqueArray(fc.tuple(fc.constantFrom(...ids), fc.constantFrom(false, false, true)), {
  selector: ([id]) => id,
  maxLength: 3,
});
const write = fc.oneof(
  { weight: 12, arbitrary: fc.record({ kind: fc.constant('append'), changes }) },
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('merge'), crashAt: fc.option(fc.nat(20)) }) },
);
/** What other tabs do before each transaction of a step. */
const meanwhile = fc.array(fc.array(write, { maxLength: 2 }), { maxLength: 12 });
const step = fc.oneof(
  { weight: 16, arbitrary: write },
  { weight: 1, arbitrary: fc.constant({ kind: 'restart' }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant('merge'), crashAt: fc.constant(null), meanwhile }) },
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('follow'), reader: fc.nat(1), meanwhile }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant('search'), wanted: fc.subarray(ids), meanwhile }) },
);

test('every reader gets the rows that were appended, however merges, crashes and other tabs come between', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 40, size: 'max' }), async (steps) => {
      const log = await openLog();
      const readers = [newReader(), newReader()];

      async function take({ kind, crashAt = null, meanwhile: others = [], ...rest }) {
        /** What the list has held while this step ran. */
        const states = [log.expected()];
        let transactions = 0;
        const tab = log.interrupted(async () => {
          if (transactions === crashAt) throw new Crash();
          for (const other of others[transactions++] ?? []) await take(other);
          states.push(log.expected());
        });

        if (kind === 'append') await log.append(rest.changes);
        if (kind === 'restart') await log.restart();
        if (kind === 'merge')
          await mergeChunks(tab, resource, { rules }).catch(
            (error) => error instanceof Crash || Promise.reject(error),
          );
        if (kind === 'follow') await followLog(tab, resource, readers[rest.reader]);
        if (kind === 'follow') return [[Object.fromEntries(readers[rest.reader].rows), [log.expected()]]];
        if (kind !== 'search') return [];
        const found = await searchLog(tab, resource, { ids: new Set(rest.wanted) });
        const wantedOf = (state) => byId(rest.wanted.flatMap((id) => state[id] ?? []));
        return [[byId(found), states.map(wantedOf)]];
      }

      for (const one of steps) {
        for (const [read, allowed] of await take(one)) expect(allowed).toContainEqual(read);
        expect(byId(await searchLog(log.snapshots, resource, {}))).toEqual(log.expected());
      }
    }),
    { seed: 1, numRuns: repeats(60, 600) },
  );
});

test('merging leaves one copy of each row, none of a removed one, and no chunk that the head does not name', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(changes, { minLength: 5, maxLength: 30, size: 'max' }), async (pages) => {
      const log = await openLog();
      for (const page of [...pages, [['a', true]]]) await log.append(page);
      await mergeChunks(log.snapshots, resource, { rules });

      const [head] = await log.snapshots.heads([resource]);
      const entries = await log.database.transact(['rows'], 'readonly', (store) => store('rows').getAll());
      const stored = entries
        .filter(({ id }) => id.startsWith('content'))
        .flatMap(({ text }) => contentOf(text).rows);
      expect(entries).toHaveLength(2 * head.chunks.length);
      expect(stored).toHaveLength(head.total);
      expect(byId(stored)).toEqual(log.expected());
      // Any two neighbours would not fit into one.
      expect(head.chunks.length).toBeLessThanOrEqual(
        (2 * (head.total + rules.removalsKept)) / rules.chunkSize + 1,
      );
    }),
    { seed: 1, numRuns: repeats(40, 400) },
  );
});

test('of two tabs that fetched the same page, only the first stores it', async () => {
  const { snapshots } = await openLog();
  const starts = [await snapshots.beginSync(resource), await snapshots.beginSync(resource)];
  for (const [version, start] of starts.entries())
    await snapshots.append(resource, start, {
      rows: [{ id: 'a', version }],
      removed: [],
      cursor: `${version}`,
      more: false,
    });

  expect(await snapshots.heads([resource])).toMatchObject([{ cursor: '0', chunks: [1] }]);
  expect(await searchLog(snapshots, resource, {})).toEqual([{ id: 'a', version: 0 }]);
});
