// A colleague's save while one account sends 2,000 posts at once, against the same save on a quiet server.
import { fork } from 'node:child_process';
import { on } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { caller } from './load/caller';
import { ordinaryWrites } from './load/ordinary-writes';
import { engineNames, openSite } from './load/site';
import { judge, median, round } from './report';

const floods = {
  ordinary: { path: '/chat/messages', body: { content: 'Message #' } },
  structural: { path: '/roles', body: { name: 'Role #', code: 'R#' } },
};

for (const [engine, name] of Object.entries(engineNames)) {
  const site = await openSite(engine, 2);
  const [hog, colleague] = site.people;
  const node = await site.startNode();
  const edit = (await ordinaryWrites(node.url))['an edit of a user'];
  const client = caller(node.url, colleague.accessToken);
  const flooder = fork(join(import.meta.dirname, 'load/flooder.ts'), [node.url, hog.accessToken]);
  const messages = on(flooder, 'message');
  const heard = async () => (await messages.next()).value[0];
  await heard();

  /** The times of one save after another, 20 ms apart, until `end` settles. */
  async function savesUntil(end: Promise<unknown>) {
    const times = [];
    const over = new AbortController();
    void end.then(() => over.abort());
    while (!over.signal.aborted) {
      const { method, path, body, key } = edit(colleague);
      times.push((await client.must(method, path, body, key)).ms);
      await setTimeout(20);
    }
    return times;
  }

  console.log(name);
  await savesUntil(setTimeout(3000));
  for (const [kind, flood] of Object.entries(floods)) {
    const [quiet, during] = [[], []];
    let statuses;
    for (let turn = 0; turn < 2; turn++) {
      quiet.push(...(await savesUntil(setTimeout(2000))));
      flooder.send(flood);
      await heard();
      statuses = heard();
      during.push(...(await savesUntil(statuses)));
    }
    judge(
      `A save during 2,000 ${kind} posts, times`,
      median(during) / median(quiet),
      { atMost: 5 },
      `${round(median(during))} against ${round(median(quiet))} ms; the slowest of ${during.length} took ${round(Math.max(...during))} ms; the posts got ${JSON.stringify(await statuses)}`,
    );
  }
  client.close();
  flooder.disconnect();
  await node.stop();
  site.remove();
}
