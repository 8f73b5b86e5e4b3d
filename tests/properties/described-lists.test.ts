import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { departmentApi } from '#contract/departments';
import { flatten } from '#contract/tree';
import { selectPage } from '@/offline/select';
import { filtersOf, listingOf } from '@/records/listing';
import { anyText, someText } from '../support/device-texts';
import { scene } from '../support/server-scene';
import { coded, depots, vehicles } from '../support/types';

const seed = 1;
const maybe = (arbitrary, freq = 2) => fc.option(arbitrary, { nil: undefined, freq });
const rarely = (arbitrary) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 7 }, { arbitrary, weight: 1 });
const oneOf = (values) => fc.constantFrom(...values);

test('for a field of every kind, a device searches, filters and sorts as the server does', async () => {
  const tz = 'America/New_York';
  vi.stubEnv('TZ', tz);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { admin, newUser, newDepartment, newItem } = await scene({ coded });
  const north = await newDepartment('North');
  const departmentIds = [north, await newDepartment('Yard', north), await newDepartment('South')];
  const userIds = [await newUser('kim'), await newUser('lee'), await newUser('ana')];
  const depotIds = [];
  for (const name of ['A', 'B']) depotIds.push((await admin.must(depots.api.create, { body: { name } })).id);
  const levels = ['L', 'M', 'x"L', 'L,', '%'];
  for (const value of levels.slice(2)) await newItem('notice_level', value);
  const days = ['2026-03-07', '2026-03-08', '2026-03-09'];
  const status = oneOf(['ok', 'broken', 'Broken']);

  const record = fc.record({
    plate: someText,
    vin: maybe(anyText()),
    status: maybe(status, 4),
    fault: someText,
    driver: fc.option(oneOf(userIds)),
    crew: fc.subarray(userIds),
    owner: fc.option(oneOf(departmentIds)),
    depot: fc.option(oneOf(depotIds)),
    load: fc.option(oneOf([0, 0.5, 2, 10, 10.25])),
    seats: fc.option(oneOf([1, 2, 10, 5_000_000_000])),
    electric: fc.boolean(),
    due: fc.option(oneOf(days)),
    seenAt: fc.option(
      fc.tuple(oneOf(days), oneOf(['03:59', '04:30', '05:00'])).map(([day, time]) => `${day}T${time}:00Z`),
    ),
    levels: fc.subarray(levels),
    phone: oneOf(['', '13800001', '+8610000']),
    email: oneOf(['', 'É@example.com', 'e@Example.com']),
  });
  // A few are refused, such as those with a taken plate.
  for (const body of fc.sample(record, { seed, numRuns: 120 }))
    await admin.call(vehicles.api.create, { body });
  const { rows } = await admin.must(vehicles.api.sync);
  const listing = {
    ...listingOf(vehicles),
    filter: filtersOf(vehicles, flatten(await admin.must(departmentApi.tree))),
  };

  const range = fc.tuple(oneOf(['', ...days]), oneOf(['', ...days]));
  const queries = fc.record({
    pageNum: oneOf([1, 1, 1, 2]),
    pageSize: oneOf([5, 20, 200]),
    keywords: rarely(fc.oneof(anyText(2), oneOf(['zs', '138 0', 'e@']))),
    field: oneOf([undefined, 'id', ...vehicles.sortable.map(({ id }) => id)]),
    direction: oneOf([undefined, 'ASC', 'DESC']),
    status: rarely(status),
    driver: rarely(oneOf(userIds)),
    crew: rarely(fc.subarray(userIds)),
    owner: rarely(oneOf(departmentIds)),
    depot: rarely(oneOf(depotIds)),
    electric: rarely(fc.boolean()),
    due: rarely(range),
    seenAt: rarely(range),
    levels: rarely(fc.subarray([...levels, 'l'])),
  });
  let found = 0;
  await fc.assert(
    fc.asyncProperty(queries, async (query) => {
      const page = await admin.must(vehicles.api.page, { query: { ...query, tz } });
      expect(selectPage(rows, query, listing)).toEqual(page);
      if (page.list.length > 1) found++;
    }),
    { seed, numRuns: 400 },
  );
  // Most queries have to find something, or agreeing on them would mean little.
  expect(found).toBeGreaterThan(150);
});
