// The built server on SQLite, with 1,000,000 records of one type against 100,000.
import { strict as assert } from 'node:assert';
import { httpClient } from '../support/http-client';
import { startBuiltServer } from './built-server';
import { managers } from './data';
import { judgeTenfold } from './growth';
import { reports } from './record-data';

const servers = [];
for (const count of [100_000, 1_000_000]) servers.push(await startBuiltServer({ prepare: reports(count) }));
const readers = await Promise.all(servers.map(({ url }) => httpClient(url).signIn(managers[0])));

/** One that is open. */
const edit = (user, notes) =>
  user.must('PUT', '/records/faults/00000000-0000-7000-8000-000000000020', { notes });

/** After an edit, as on a server that is in use. */
const page = (query: string) => async (user) => async (turn) => {
  await edit(user, `${query} ${turn}`);
  return async () => assert.equal((await user.must('GET', `/records/faults/page?${query}`)).list.length, 10);
};

/** Brings a cursor up to date, and returns what edits one record and then the sync to time. */
async function syncing(user) {
  const sync = (cursor) => user.must('GET', `/sync/records:faults?cursor=${cursor}`);
  let answer = { more: true, cursor: '' };
  while (answer.more) answer = await sync(answer.cursor);
  return async (turn) => {
    await edit(user, `Synced ${turn}`);
    return async () => {
      answer = await sync(answer.cursor);
      assert.equal(answer.rows.length, 1);
    };
  };
}

for (const [name, atMost, begin] of [
  ['Record page', 10, page('')],
  ['Sorted by a field', 10, page('field=title')],
  ['Sorted by a choice', 10, page('field=priority')],
  ['Filtered by state', 10, page('state=open')],
  ['Filtered by a choice', 10, page('priority=urgent')],
  ['Filtered by both, and sorted', 10, page('state=open&priority=urgent&field=due')],
  ['Searched', 10, page('keywords=pole%20123')],
  ['One sync after one edit', 2, syncing],
])
  await judgeTenfold(name, atMost, await Promise.all(readers.map(begin)));

await Promise.all(servers.map(({ stop }) => stop()));
