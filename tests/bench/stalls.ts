// The memory that 500 connections take when each stalls just short of the end of a 1 MB body.
import { setTimeout } from 'node:timers/promises';
import { limits } from '#contract/limits';
import { rawConnection } from '../support/raw-http';
import { startBuiltServer } from './built-server';
import { judge, round } from './report';

const connections = 500;
const mostOfBody = Buffer.alloc(limits.bodyBytes - 1000, ' ');

async function stall(path: string, hasToken: boolean) {
  const server = await startBuiltServer();
  const headers = {
    'content-type': 'application/json',
    'content-length': limits.bodyBytes,
    ...(hasToken && { authorization: `Bearer ${server.admin.accessToken}` }),
  };
  const before = server.megabytes();
  const clients = [];
  while (clients.length < connections) {
    const client = await rawConnection(server.url);
    await client.begin('POST', path, headers);
    await client.write(mostOfBody);
    clients.push(client);
  }
  const stalledAt = performance.now();

  async function finish() {
    await setTimeout(20_000);
    // Resident memory, so it includes buffers that were thrown away and whose room the process keeps.
    const held = Math.round(server.megabytes() - before);
    const unanswered = clients.filter((client) => !client.heard()).length;
    await Promise.race([
      Promise.all(clients.map(({ closed }) => closed)),
      setTimeout(90_000, 0, { ref: false }),
    ]);
    const closedAfter = round((performance.now() - stalledAt) / 1000);
    for (const { socket } of clients) socket.destroy();
    await server.stop();
    return {
      unanswered,
      'MB more after 20 s': held,
      'all closed after, s': closedAfter,
    };
  }
  return { figures: finish() };
}

// Each has a server of its own. They fill up in turn, and wait for their timeouts together.
const runs = {
  'No token': await stall('/user', false),
  'No token, at the sign-in': await stall('/auth/login', false),
  'No token, at an unknown path': await stall('/nowhere', false),
  'One user’s token': await stall('/user', true),
};
const figures = {};
for (const [name, run] of Object.entries(runs)) figures[name] = await run.figures;

const most = (column) => Math.max(...Object.values(figures).map((row) => row[column]));
console.table(figures);
judge(`The most that ${connections} stalled bodies hold, MB`, most('MB more after 20 s'), { atMost: 100 });
judge('Until the last is hung up on, s', most('all closed after, s'), { atMost: 45 });
