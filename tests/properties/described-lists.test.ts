import fc from 'fast-check';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { filterOf } from '#contract/fields/values';
import { optionApi } from '#contract/options';
import { dataScopes } from '#contract/roles';
import { selectPage } from '@/offline/select';
import { useListing } from '@/records/use-listing';
import { byId } from '../support/device/device';
import { anyText } from '../support/device/texts';
import { days, fleetScene, tz } from '../support/fleet';
import { repeats } from '../support/repeats';

const oneOf = (values) => fc.constantFrom(...values);

/** The listing with which the page of a type asks the device for its rows. */
function listingOfPage(type, departments) {
  let listing;
  function Page() {
    listing = useListing(type, departments);
    return null;
  }
  renderToString(createElement(Page));
  return listing;
}

/** What a device holds of a list. It fetches only what has changed, and so keeps rows of an older version. */
function copyOf(session, endpoint) {
  let [rows, cursor] = [{}, ''];
  return async function catchUp() {
    const changes = await session.must(endpoint, { query: { cursor } });
    expect(changes.more).toBe(false);
    [rows, cursor] = [{ ...rows, ...byId(changes.rows) }, changes.cursor];
    for (const id of changes.removed) delete rows[id];
    return Object.values(rows);
  };
}

/** A query with up to two filters, which ask for values that records have. */
function queriesOf(type, rows) {
  const range = fc.tuple(oneOf(['', ...days]), oneOf(['', ...days]));
  const filters = type.filtered.map((field) => {
    const held = [...new Set(rows.flatMap((row) => row[field.id] ?? []))];
    const wanted = { days: range, any: fc.subarray(held, { maxLength: 2 }) }[filterOf(field)] ?? oneOf(held);
    return fc.tuple(fc.constant(field.id), wanted);
  });
  filters.push(fc.tuple(fc.constant('without'), oneOf(type.emptiable.map(({ id }) => id))));
  const keywords = fc.oneof(
    anyText(2),
    oneOf(['zs', '138 0', 'e@', 'old', 'new']),
    oneOf(['V-1', 'v-2', 'v-', 'v', '-1', '7', '12', 'v 1', 'V-01', 'v1']),
  );
  return fc
    .record({
      pageNum: oneOf([1, 1, 1, 2, 3, 5]),
      pageSize: oneOf([5, 20, 30, 200]),
      field: oneOf([undefined, 'id', ...type.sortable.map(({ id }) => id)]),
      direction: oneOf([undefined, 'ASC', 'DESC']),
      narrowing: fc.array(
        fc.oneof(...filters, { weight: 6, arbitrary: fc.tuple(fc.constant('keywords'), keywords) }),
        {
          maxLength: 2,
        },
      ),
    })
    .map(({ narrowing, ...paging }) => ({ ...paging, ...Object.fromEntries(narrowing) }));
}

test('for every kind of field and every fact of a record, a device searches, filters and sorts as the server does', async () => {
  vi.stubEnv('TZ', tz);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { admin, signedIn, north, type: first, addRecords, changeType } = await fleetScene();
  const readers = [admin];
  for (const dataScope of [dataScopes.departmentAndBelow, dataScopes.self]) {
    const perms = [first.access, first.permission('add'), 'record:depots:query'];
    readers.push(await signedIn({ username: `reader${dataScope}`, perms, dataScope, deptId: north }));
  }
  const copies = readers.map((reader) => copyOf(reader, first.api.sync));

  await addRecords(readers.slice(1));
  for (const catchUp of copies) await catchUp();
  const type = await changeType();
  await addRecords(readers.slice(1));

  const sizes = [];
  /** How many queries with a filter, or with a sort, by each field have found several rows. */
  const found = {};
  const note = (what) => (found[what] = (found[what] ?? 0) + 1);
  for (const [at, reader] of readers.entries()) {
    const rows = await copies[at]();
    sizes.push(rows.length);
    expect(rows.some((row) => 'old' in row && !('insured' in row))).toBe(true);
    const listing = listingOfPage(type, await copyOf(reader, optionApi.departmentNames)());

    async function compare(query) {
      const { list, total } = await reader.must(type.api.page, { query: { ...query, tz } });
      const own = selectPage(rows, query, listing);
      expect([own.total, own.list.map(type.numberOf)]).toEqual([total, list.map(type.numberOf)]);
      if (list.length > 1) for (const name of Object.keys(query)) note(name);
      return list;
    }

    // Every order, page by page, from the records with a value into those without.
    if (at < 2)
      for (const { id: field } of type.sortable)
        for (const direction of ['ASC', 'DESC'])
          for (let pageNum = 1; (await compare({ field, direction, pageNum, pageSize: 25 })).length > 0;)
            pageNum++;

    const property = fc.asyncProperty(
      queriesOf(type, await copyOf(admin, type.api.sync)()),
      async (query) => {
        await compare(query);
      },
    );
    await fc.assert(property, { seed: at + 1, numRuns: repeats(250, 400) });
  }

  expect(sizes[0]).toBeGreaterThan(sizes[1]);
  expect(sizes[1]).toBeGreaterThan(sizes[2]);
  // Agreeing on queries that find nothing would mean little.
  const narrowers = ['keywords', 'without', ...type.filtered.map(({ id }) => id)];
  expect(narrowers.filter((name) => !(found[name] >= 3))).toEqual([]);
});
