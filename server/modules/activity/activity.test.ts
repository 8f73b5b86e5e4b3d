import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { configApi } from '#contract/config';
import { logApi } from '#contract/logs';
import { myNoticeApi } from '#contract/notices';
import { userFileApi } from '#contract/user-files';
import { writeHeaders } from '#contract/writes';
import { scene } from '../../../tests/support/server-scene';
import { day, minute } from '../../clock';
import { removeExpired } from '../../housekeeping/schedule';
import { activityCounter } from './counting';
import { trend } from './figures';

/** A server whose clock can be set to an instant in 2100, where the scene's own setting up does not count. */
async function timeline() {
  const stage = await scene();
  const { server } = stage;
  const people = {
    ana: await server.addUser({ username: 'ana' }),
    bo: await server.addUser({ username: 'bo' }),
  };

  async function at(instant, who, endpoint = accountApi.me, input) {
    server.clock.advance(Date.parse(instant) - server.clock.now());
    const { accessToken } = await server.signIn(who, people[who].password);
    return (await server.call(endpoint, input, { token: accessToken })).data;
  }
  return {
    ...stage,
    reads: (instant, who) => at(instant, who),
    acts: (instant, who) => at(instant, who, myNoticeApi.markAllRead),
    stats: (instant, tz) => at(instant, 'ana', logApi.stats, { query: { tz } }),
    days: (startDate, endDate, tz) =>
      at('2101-01-01T00:00Z', 'ana', logApi.trend, { query: { startDate, endDate, tz } }),
  };
}

test("a day is the viewer's, holds each person once, and is there even when nobody came", async () => {
  const { reads, acts, days } = await timeline();
  await acts('2100-03-01T17:00Z', 'ana');
  await reads('2100-03-01T18:10Z', 'bo');
  await acts('2100-03-01T18:20Z', 'ana');
  await acts('2100-03-01T18:21Z', 'ana');

  const dates = ['2100-02-28', '2100-03-01', '2100-03-02'];
  const inZone = (tz) => days(dates[0], dates[2], tz);
  expect(await inZone(undefined)).toEqual({ dates, ipList: [0, 2, 0], pvList: [0, 3, 0] });
  expect(await inZone('Asia/Shanghai')).toEqual({ dates, ipList: [0, 0, 2], pvList: [0, 0, 3] });
  // Its midnight is at 18:15.
  expect(await inZone('Asia/Kathmandu')).toEqual({ dates, ipList: [0, 2, 1], pvList: [0, 1, 2] });
});

test('a day on which the clocks change has 23 or 25 hours', async () => {
  const { acts, days } = await timeline();
  for (const instant of [
    '03-14T05:01',
    '03-15T03:59',
    '03-15T04:01',
    '11-07T04:01',
    '11-08T04:59',
    '11-08T05:01',
  ])
    await acts(`2100-${instant}Z`, 'bo');

  const twiceThenOnce = { ipList: [0, 1, 1], pvList: [0, 2, 1] };
  expect(await days('2100-03-13', '2100-03-15', 'America/New_York')).toMatchObject(twiceThenOnce);
  expect(await days('2100-11-06', '2100-11-08', 'America/New_York')).toMatchObject(twiceThenOnce);
});

function countVisits(db, visits) {
  const counter = activityCounter(db, expect.unreachable);
  for (const { who, time } of visits) counter.visit(who, time);
  return counter.store();
}

test('the roll-up gives what counting every visit would, in any zone', async () => {
  const { db } = (await scene()).server;
  const zones = ['UTC', 'America/Santiago', 'Australia/Lord_Howe', 'Pacific/Chatham', 'Antarctica/Troll'];
  const visit = fc.record({ who: fc.constantFrom('a', 'b', 'c'), minutes: fc.nat(5 * 24 * 60) });
  // Around the clock changes of these zones.
  const start = fc.constantFrom('2027-04-01', '2027-09-02', '2027-10-01', '2027-10-29');

  const property = fc.asyncProperty(
    start,
    fc.array(visit, { minLength: 15, maxLength: 30 }),
    async (first, visits) => {
      await db.deleteFrom('activity').execute();
      const timed = visits
        .map(({ who, minutes }) => ({ who: first + who, time: Date.parse(first) + minutes * minute }))
        .toSorted((a, b) => a.time - b.time);
      await db.deleteFrom('visitors').execute();
      await countVisits(db, timed);

      const endDate = new Date(Date.parse(first) + 5 * day).toISOString().slice(0, 10);
      for (const tz of zones) {
        const dayOf = (time) => new Date(time).toLocaleDateString('sv', { timeZone: tz });
        const { dates, ipList } = await trend(db, { startDate: first, endDate, tz });
        const people = (date) =>
          new Set(timed.filter(({ time }) => dayOf(time) === date).map(({ who }) => who));
        expect(ipList, tz).toEqual(dates.map((date) => people(date).size));
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 25 });
});

test('growth compares today with yesterday up to the same clock time, across a clock change', async () => {
  const { reads, acts, stats } = await timeline();
  // 08:50 and 10:30 in London on Saturday, then 08:00 on Sunday, when summer time has begun.
  for (let count = 0; count < 3; count++) await acts('2100-03-27T08:50Z', 'bo');
  await acts('2100-03-27T10:30Z', 'ana');
  await acts('2100-03-28T07:00Z', 'bo');
  await reads('2100-03-28T07:00Z', 'bo');

  expect(await stats('2100-03-28T08:05Z', 'Europe/London')).toEqual({
    todayUvCount: 2,
    yesterdayUvCount: 1,
    uvGrowthRate: 1,
    totalUvCount: 3,
    todayPvCount: 1,
    yesterdayPvCount: 3,
    pvGrowthRate: -0.67,
    totalPvCount: 5,
  });
  expect(await stats('2100-04-05T12:00Z')).toMatchObject({
    todayUvCount: 1,
    yesterdayUvCount: 0,
    uvGrowthRate: 0,
  });
});

test('a request that is overtaken at midnight does not make its user arrive twice', async () => {
  const { db } = (await scene()).server;
  const instants = ['2100-01-02T00:00:00Z', '2100-01-01T23:59:59Z', '2100-01-02T00:00:01Z'];
  await countVisits(
    db,
    instants.map((instant) => ({ who: 'ana', time: Date.parse(instant) })),
  );

  expect((await trend(db, { startDate: '2100-01-02', endDate: '2100-01-02' })).ipList).toEqual([1]);
});

test('reading writes once in a quarter hour, and a restart counts nobody again', async () => {
  const { server, reads, days } = await timeline();
  await reads('2100-05-01T10:01Z', 'bo');
  await server.restart();
  await reads('2100-05-01T10:02Z', 'bo');
  expect((await days('2100-05-01', '2100-05-01')).ipList).toEqual([1]);

  const commit = vi.fn(server.db.commit);
  const counter = activityCounter({ commit }, expect.unreachable);
  for (const instant of ['2100-05-02T10:01Z', '2100-05-02T10:14Z']) {
    counter.visit('bo', Date.parse(instant));
    await counter.store();
  }
  expect(commit).toHaveBeenCalledOnce();
});

test('counts that could not be stored go with the next', async () => {
  const { db } = (await scene()).server;
  const onFault = vi.fn();
  const commit = vi.fn(db.commit).mockRejectedValueOnce(new Error('The disk is full'));
  const counter = activityCounter({ commit }, onFault);
  for (const who of ['ana', 'bo']) {
    counter.action(who, Date.parse('2100-05-01T10:01Z'));
    await counter.store();
  }
  expect(onFault).toHaveBeenCalledOnce();
  const days = await trend(db, { startDate: '2100-05-01', endDate: '2100-05-01' });
  expect(days).toMatchObject({ ipList: [2], pvList: [2] });
});

test('an action is one accepted request: not a refusal, a repeat or each row of an import', async () => {
  const { admin, signedIn } = await scene();
  const create = [configApi.create, { body: { configName: 'A', configKey: 'a', configValue: '1' } }];
  const once = { headers: { [writeHeaders.key]: 'once' } };
  await admin.must(...create, once);
  await admin.must(...create, once);
  expect((await admin.call(...create)).status).not.toBe(200);
  const file = new File(
    ['Username,Name,Roles,Department\nkim,Kim,STAFF,HQ\nlee,Lee,STAFF,HQ\n'],
    'users.csv',
  );
  await admin.must(userFileApi.import, { file });

  // Someone without any right sees the same totals.
  const worker = await signedIn({ username: 'worker', dataScope: 4 });
  expect(await worker.must(logApi.stats)).toMatchObject({ totalPvCount: 2, totalUvCount: 2 });
});

test('the figures outlive the log', async () => {
  const { server, acts, days } = await timeline();
  await acts('2100-01-05T12:00Z', 'bo');
  await server.clock.pass(4000 * day);
  await removeExpired(server);

  expect(await server.db.selectFrom('auditLog').select('id').execute()).toEqual([]);
  expect(await days('2100-01-05', '2100-01-05')).toMatchObject({ ipList: [1], pvList: [1] });
});

test('a trend covers 1 to 366 days', async () => {
  const { admin } = await scene();
  const ask = (startDate, endDate) => admin.call(logApi.trend, { query: { startDate, endDate } });

  expect((await ask('2028-01-01', '2028-12-31')).data.dates).toHaveLength(366);
  expect(await ask('2028-01-01', '2029-01-01')).toMatchObject({
    status: 400,
    msg: 'Ask for at most 366 days',
  });
  expect(await ask('2028-01-02', '2028-01-01')).toMatchObject({
    status: 400,
    msg: 'The last day is before the first',
  });
  expect(await ask('2027-02-29', '2027-03-01')).toMatchObject({
    status: 400,
    msg: expect.stringContaining('yyyy-mm-dd'),
  });
  expect((await ask('0001-01-01', '0001-01-02')).data.pvList).toEqual([0, 0]);
  expect((await ask('9999-12-30', '9999-12-31')).data.pvList).toEqual([0, 0]);
});

test('the figures need a session, and recent activity the right to read the log', async () => {
  const { server, signedIn } = await scene();
  const worker = await signedIn({ username: 'worker' });
  const input = { query: { startDate: '2026-03-01', endDate: '2026-03-07' } };
  const statuses = (call) =>
    Promise.all(
      [logApi.recent, logApi.trend, logApi.stats].map(
        async (endpoint) => (await call(endpoint, input)).status,
      ),
    );

  expect(await statuses(server.call)).toEqual([401, 401, 401]);
  expect(await statuses(worker.call)).toEqual([403, 200, 200]);
});
