// 1,000 devices come back in the same instant, each with 20 queued writes and a live connection.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { withStorage } from '../../server/storage';
import { caller } from './load/caller';
import { listener } from './load/listener';
import { ordinaryWrites } from './load/ordinary-writes';
import { engineNames, openSite } from './load/site';
import { judge, median, round } from './report';

const devices = 1000;
const queued = 20;

async function sendBatch(client, changes) {
  const texts = changes.map((change) => ({ ...change, body: change.body && JSON.stringify(change.body) }));
  const answer = await client.call('POST', '/batch', { changes: texts });
  return { ms: answer.ms, verdicts: answer.status === 200 ? answer.data : [answer] };
}

async function sendFirst(client, [{ method, path, body, key }]) {
  const answer = await client.call(method, path, body, key);
  return { ms: answer.ms, verdicts: [answer] };
}

/** Sends as an outbox does: in order, and again after a wait. Returns each request with its verdicts. */
async function drain(client, changes, send) {
  const requests = [];
  while (changes.length > 0) {
    const request = await send(client, changes);
    requests.push(request);
    for (const { status, retryAfter, msg } of request.verdicts) {
      if (status === 200) changes.shift();
      else if (status === 429 || status === 0) await setTimeout((retryAfter || 1) * 1000);
      else throw new Error(`A queued write gave ${status}: ${msg}`);
    }
  }
  client.close();
  return requests;
}

/** How many of the people have exactly their writes in the log, each once, and a receipt for each. */
const appliedOnce = ({ location, people }) =>
  withStorage(location, async ({ db }) => {
    const counts = (rows) =>
      rows
        .select(({ fn }) => ['userId', fn.countAll().as('count')])
        .groupBy('userId')
        .execute();
    const entries = db
      .selectFrom('auditLog')
      .where('resource', '!=', 'sessions')
      .where('outcome', '=', '00000');
    const [logged, receipted] = [await counts(entries), await counts(db.selectFrom('receipts'))];
    const isWhole = (rows, id) => rows.some(({ userId, count }) => userId === id && count === queued);
    return people.filter(({ id }) => isWhole(logged, id) && isWhole(receipted, id)).length * queued;
  });

for (const [engine, name] of Object.entries(engineNames)) {
  const site = await openSite(engine, devices);
  const node = await site.startNode();
  const { 'a chat message': chat, ...rest } = await ordinaryWrites(node.url);
  const others = Object.values(rest);
  const latecomer = fork(join(import.meta.dirname, 'load/latecomer.ts'), [node.url]);
  await once(latecomer, 'message');

  const started = performance.now();
  const hangUps = site.people.map(({ accessToken }) =>
    listener(node.url, accessToken, ['/topic/changes', '/topic/chat']),
  );
  const drained = await Promise.all(
    site.people.map((person, at) => {
      const changes = Array.from({ length: queued }, (_, place) =>
        (place === at % queued ? chat : others[place % others.length])(person),
      );
      // Half are consoles that have not updated yet, and send one at a time.
      return drain(caller(node.url, person.accessToken), changes, at % 2 ? sendBatch : sendFirst);
    }),
  );
  const seconds = (performance.now() - started) / 1000;
  const longestGapMs = Math.max(...hangUps.map((hangUp) => hangUp()));
  latecomer.send('stop');
  const [times] = await once(latecomer, 'message');
  await node.stop();

  const requests = drained.flat();
  const answered = (wanted) =>
    requests.filter(({ verdicts }) => verdicts.some(({ status }) => status === wanted));
  console.log(name);
  judge(
    'Writes applied once',
    await appliedOnce(site),
    { atLeast: devices * queued },
    `in ${round(seconds)} s and ${requests.length} requests, of which ${answered(429).length} were told to wait`,
  );
  judge(
    'Requests that timed out',
    answered(0).length,
    { atMost: 0 },
    `the slowest took ${round(Math.max(...requests.map(({ ms }) => ms)) / 1000)} s`,
  );
  for (const [call, all] of Object.entries(times))
    judge(
      `Slowest ${call}, ms`,
      Math.max(...all),
      { atMost: 1000 },
      `median ${round(median(all))} of ${all.length}`,
    );
  judge('Longest time between heartbeats, s', longestGapMs / 1000, { atMost: 6 });
  site.remove();
}
