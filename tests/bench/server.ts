// The built server on SQLite: under load against a bare route, and at ten times the data against itself.
import { strict as assert } from 'node:assert';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import autocannon from 'autocannon';
import { announceEveryMs } from '../../server/modules/users/sign-ins';
import { httpClient } from '../support/http-client';
import { startBuiltServer } from './built-server';
import { managers, organisation } from './data';
import { judgeTenfold } from './growth';
import { judge, median, round } from './report';

const small = await startBuiltServer({ prepare: organisation(10_000, 100_000) });
const large = await startBuiltServer({ prepare: organisation(100_000, 1_000_000) });
await setTimeout(3000);
judge('Memory when idle, MB', small.megabytes(), { atMost: 120 });

// Several users, since one would run into their allowance.
const users = [];
for (const username of managers) users.push(await httpClient(small.url).signIn(username));
/** What the console asks for when the list is opened. */
const userPage = '/user/page?pageNum=1&pageSize=10&field=createTime&direction=DESC';
const requests = users.map(({ accessToken }) => ({
  path: `/prod-api${userPage}`,
  headers: { authorization: `Bearer ${accessToken}` },
}));

const bare = fork(new URL('bare-fastify.ts', import.meta.url));
bare.send(await (await fetch(small.url + requests[0].path, requests[0])).text());
const [bareUrl] = await once(bare, 'message');

async function perSecond(url) {
  const result = await autocannon({ url, requests, connections: 10, duration: 4 });
  assert.equal(result.non2xx + result.errors, 0);
  return result['2xx'] / result.duration;
}
const rates = { ours: [], bare: [] };
const { peakMb } = await small.measure(async () => {
  // In turns, so that whatever else the machine is doing falls on both. The first of each warms up.
  for (let turn = 0; turn < 8; turn++) {
    rates.ours.push(await perSecond(small.url));
    rates.bare.push(await perSecond(bareUrl));
  }
});
bare.disconnect();
const [ours, bareRate] = [rates.ours, rates.bare].map((all) => median(all.slice(1)));
console.log(
  `User page: ${round(ours)} a second, ${round(ours / bareRate)} of a bare route's ${round(bareRate)}`,
);
judge('Memory under that load, MB', peakMb, { atMost: 300 });

const day = (ago) => new Date(Date.now() - ago * 86_400_000).toISOString().slice(0, 10);
const reads =
  (...paths) =>
  (user) =>
  () =>
    Promise.all(paths.map((path) => user.must('GET', path)));

/** Brings a cursor up to date, and returns what edits one user and then the sync to time. */
async function syncing(user) {
  let answer = { more: true, cursor: '' };
  let someone;
  while (answer.more) {
    answer = await user.must('GET', `/sync/users?cursor=${answer.cursor}`);
    someone = answer.rows.at(-1) ?? someone;
  }
  return async (turn) => {
    await user.must('PUT', `/user/${someone.id}`, { nickname: `Renamed ${turn}` });
    return async () => {
      answer = await user.must('GET', `/sync/users?cursor=${answer.cursor}`);
      assert.equal(answer.rows.length, 1);
    };
  };
}

/** After an edit, as on a server that is in use. */
const afterAnEdit = (read) => async (user) => {
  const [someone] = (await user.must('GET', '/user/page?keywords=user05000')).list;
  return async (turn) => {
    await user.must('PUT', `/user/${someone.id}`, { mobile: `1390000${1000 + turn}` });
    return read(user);
  };
};

const growth = [
  ['User page', 10, afterAnEdit(reads(userPage))],
  ['User search', 10, afterAnEdit(reads(`${userPage}&keywords=sato%2012`))],
  ['Log page', 10, afterAnEdit(reads('/logs/page'))],
  [
    'Dashboard',
    2,
    afterAnEdit(
      reads('/logs/visit-stats', `/logs/visit-trend?startDate=${day(29)}&endDate=${day(0)}`, '/logs/recent'),
    ),
  ],
  ['One sync after one edit', 2, syncing],
];
const readers = await Promise.all([small, large].map(({ url }) => httpClient(url).signIn(managers[0])));
// Word of those sign-ins would otherwise come with one of the syncs.
await setTimeout(announceEveryMs);
for (const [name, atMost, begin] of growth)
  await judgeTenfold(name, atMost, await Promise.all(readers.map(begin)));

await Promise.all([small.stop(), large.stop()]);
