// Times one chat message on its way to 1,000 connections, against a bare `ws` server sending the same bytes.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { startBuiltServer } from './built-server';
import { signedInStaff, subscribe } from './listeners';
import { judge } from './report';

const [connections, warmUps, rounds, targetRatio] = [1000, 20, 100, 2];

/** Opens the connections, and returns the function that times how long `send` takes to reach the last. */
async function audience(url, greet) {
  const sockets = [];
  let onMessage;
  while (sockets.length < connections) {
    const socket = new WebSocket(url.replace('http', 'ws'), ['v12.stomp']);
    await once(socket, 'open');
    await greet?.(socket, sockets.length);
    sockets.push(socket.on('message', (data) => onMessage(data)));
  }
  async function time(send) {
    await setTimeout(30);
    let missing = connections;
    const reached = new Promise((resolve) => {
      onMessage = (frame) => --missing === 0 && resolve({ at: performance.now(), frame });
    });
    const started = performance.now();
    const [{ at, frame }] = await Promise.all([reached, send()]);
    return { ms: at - started, frame };
  }
  return { time, close: () => sockets.forEach((socket) => socket.terminate()) };
}

const staff = signedInStaff(connections);
const server = await startBuiltServer({ prepare: staff.prepare });
const bareServer = fork(new URL('bare-ws.ts', import.meta.url));
const [bareUrl] = await once(bareServer, 'message');

const bare = await audience(bareUrl);
const ours = await audience(`${server.url}/prod-api/ws`, (socket, at) =>
  subscribe(socket, staff.tokens[at], ['/topic/chat']),
);

// In turns, so that whatever else the machine is doing falls on both.
const times = { Outpost: [], 'bare ws': [] };
for (let round = -warmUps; round < rounds; round++) {
  const content = `The north gate is closed until ten; please use the south entrance. ${round}`;
  const sent = await ours.time(() => server.admin.must('POST', '/chat/messages', { content }));
  const echoed = await bare.time(() =>
    fetch(bareUrl, { method: 'POST', body: sent.frame }).then((reply) => reply.text()),
  );
  if (!String(echoed.frame).includes(content)) throw new Error('Another frame than the message was timed');
  if (round < 0) continue;
  times.Outpost.push(sent.ms);
  times['bare ws'].push(echoed.ms);
}

ours.close();
bare.close();
bareServer.disconnect();
await server.stop();

const at = (share, all) => Number(all.toSorted((a, b) => a - b)[Math.floor(share * all.length)].toFixed(1));
const ratio = at(0.5, times.Outpost) / at(0.5, times['bare ws']);
console.table(
  Object.fromEntries(
    Object.entries(times).map(([name, all]) => [
      name,
      { 'median ms': at(0.5, all), '95th percentile ms': at(0.95, all) },
    ]),
  ),
);
judge(`One message to ${connections} connections, times bare ws`, ratio, { atMost: targetRatio });
