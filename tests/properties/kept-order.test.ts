import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createListInMemory } from '@/offline/lists/list-in-memory';
import { createSortedList } from '@/offline/lists/sorted-list';
import { overlay } from '@/offline/overlay';
import { defaultSortKey, selectPage } from '@/offline/select';
import { repeats } from '../support/repeats';

// A list that keeps its orders by insertion, against one that is sorted afresh for each question.

const listing = {
  defaultOrder: { field: 'rank', direction: 'DESC' },
  thenBy: { team: 'name' },
  searched: ({ name, team }) => [name, team ?? ''],
  filter: (query) => (row) => query.rank === undefined || row.rank === query.rank,
};

/** A picker may share an order with the list's page, and look in fewer fields. */
const pickerListing = { ...listing, searched: ({ name }) => [name] };

function openList() {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  return createListInMemory(closing.signal);
}

const id = fc.constantFrom(...'abcdefgh'.split(''));
const name = fc.constantFrom('', 'Ann', 'ann', 'Bo', 'Éva', '张三', 'Bo Ann');
const rank = fc.constantFrom(null, 0, 1, 2);
const change = fc.record(
  {
    recordId: id,
    action: fc.constantFrom('create', 'update', 'update', 'delete'),
    body: fc.record({ name, rank }),
    madeAt: fc.constant(0),
    confirmation: fc.constant(1),
  },
  { requiredKeys: ['recordId', 'action', 'body', 'madeAt'] },
);
const query = fc.record({
  pageNum: fc.constantFrom(1, 1, 2),
  pageSize: fc.constantFrom(2, 10),
  keywords: fc.constantFrom(undefined, undefined, 'an', 'red'),
  rank: fc.constantFrom(undefined, undefined, 1),
  field: fc.constantFrom(undefined, 'name', 'rank', 'team'),
  direction: fc.constantFrom('ASC', 'DESC'),
});
const step = fc.oneof(
  fc.record({ stored: fc.record({ id, name, rank }) }),
  fc.record({ removed: id }),
  fc.record({ queued: change }),
  fc.record({ undone: fc.nat(5) }),
  fc.record({ teams: fc.shuffledSubarray(['Red', 'Blue', 'Green'], { minLength: 3 }) }),
);

const deriving = (teams) => (rows) => rows.map((row) => ({ ...row, team: teams[row.rank] ?? null }));

test('pages, counts and records are those of a list that is sorted afresh', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(step, query, fc.constantFrom(listing, pickerListing)), {
        maxLength: 50,
        size: 'max',
      }),
      async (steps) => {
        const list = openList();
        const saved = new Map();
        let queue = [];
        let derive = deriving([]);

        for (const [{ stored, removed, queued, undone, teams }, asked, rules] of steps) {
          if (stored) saved.set(stored.id, stored);
          if (removed) saved.delete(removed);
          if (stored || removed)
            await list.apply({ rows: stored ? [stored] : [], removed: removed ? [removed] : [] });
          queue = [...queue.filter((_, at) => at !== undone), ...(queued ? [queued] : [])];
          if (teams) derive = deriving(teams);
          await list.layOver(queue);

          const rows = overlay([...saved.values()], queue);
          expect(await list.page(asked, rules, { derive })).toEqual(selectPage(derive(rows), asked, rules));
          const byValue = new Map(
            rows.map((row) => [row.rank, rows.filter((one) => one.rank === row.rank).length]),
          );
          expect(await list.counts('rank')).toEqual({ total: rows.length, byValue });
          expect(await list.find({ ids: new Set(['a']) })).toEqual(rows.filter((row) => row.id === 'a'));
        }
      },
    ),
    { seed: 1, numRuns: repeats(150, 1500) },
  );
});

test('a sorted list stays in order, in blocks that are neither empty nor too long', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(40), fc.boolean()), { maxLength: 200, size: 'max' }), (steps) => {
      const sorted = createSortedList((a, b) => a - b, 4);
      const model = new Set();
      for (const [item, isRemoved] of steps) {
        sorted.remove(item);
        model.delete(item);
        if (isRemoved) continue;
        sorted.insert(item);
        model.add(item);
      }
      expect(sorted.blocks.flat()).toEqual([...model].toSorted((a, b) => a - b));
      expect(sorted.blocks.filter(({ length }) => length === 0 || length > 4)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('an edit and an arrival each rank one row, however long the list is', async () => {
  const list = openList();
  const sortKey = vi.fn(defaultSortKey);
  const top = async () =>
    (await list.page({ pageNum: 1, pageSize: 2 }, { ...listing, sortKey })).list.map((row) => row.id);
  const rows = Array.from({ length: 3000 }, (_, at) => ({ id: `${at}`, name: '', rank: at }));
  await list.apply({ rows, removed: [] });
  expect(await top()).toEqual(['2999', '2998']);

  sortKey.mockClear();
  await list.apply({ rows: [{ id: 'new', name: '', rank: 4000 }], removed: [] });
  await list.layOver([{ recordId: '7', action: 'update', body: { rank: 5000 }, base: { rank: 7 } }]);
  expect(await top()).toEqual(['7', 'new']);
  expect(sortKey).toHaveBeenCalledTimes(2);
});

test('a search that needs no total stops early, and still tells whether there are more', async () => {
  const list = openList();
  const rows = Array.from({ length: 3000 }, (_, at) => ({ id: String(at), name: `Ann ${at}`, rank: at }));
  await list.apply({ rows, removed: [] });
  const ask = (keywords, pageSize) =>
    list.page({ pageNum: 1, pageSize, keywords }, { ...listing, needsNoTotal: true });

  const { list: found, total } = await ask('ann', 600);
  expect(found).toEqual(rows.slice(-600).toReversed());
  expect(total).toBeGreaterThan(600);
  expect(total).toBeLessThan(3000);
  expect(await ask('ann 29', 111)).toMatchObject({ total: 111 });
  expect(await ask('ann 29', 110)).toMatchObject({ total: 111 });
});
