// 1,000 people connect at once, and then hear 300 chat messages a second. Heartbeats must stay on time.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { startBuiltServer } from './built-server';
import { signedInStaff, subscribe } from './listeners';
import { judge, round } from './report';

const [people, perSecond, seconds] = [1000, 300, 15];
const messages = perSecond * seconds;
const staff = signedInStaff(people);
const server = await startBuiltServer({ prepare: staff.prepare });
let longestGapMs = 0;

async function listen(token) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/prod-api/ws`, ['v12.stomp'], {
    skipUTF8Validation: true,
  });
  await once(socket, 'open');
  await subscribe(socket, token, ['/topic/online-count', '/topic/changes', '/topic/chat'], '0,4000');
  const listener = { socket, heard: 0, beatAt: performance.now() };
  socket.on('message', (data: Buffer) => {
    if (data.length === 1) {
      longestGapMs = Math.max(longestGapMs, performance.now() - listener.beatAt);
      listener.beatAt = performance.now();
    } else if (data.subarray(0, 40).includes('/topic/chat')) {
      for (let end = data.indexOf(0); end >= 0; end = data.indexOf(0, end + 1)) listener.heard++;
    }
  });
  return listener;
}

// `fetch` would take more of the machine than the server does.
const agent = new Agent({ keepAlive: true, maxSockets: 100 });
async function post(token, content) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const outgoing = request(`${server.url}/prod-api/chat/messages`, { method: 'POST', agent, headers });
  const [response] = await once(outgoing.end(JSON.stringify({ content })), 'response');
  return { status: response.resume().statusCode };
}

const connecting = await server.measure(() => Promise.all(staff.tokens.map(listen)));
const listeners = connecting.result;

const talking = await server.measure(async () => {
  const posts: Promise<{ status: number }>[] = [];
  const started = performance.now();
  for (let sent = 0; sent < messages; sent++) {
    const dueInMs = started + (sent * 1000) / perSecond - performance.now();
    if (dueInMs > 0) await setTimeout(dueInMs);
    posts.push(post(staff.tokens[sent % people], `The north gate is closed until ten. ${sent}`));
  }
  return (await Promise.all(posts)).filter(({ status }) => status === 200).length;
});
const accepted = talking.result;

const postedAt = performance.now();
const behind = () => listeners.filter(({ heard }) => heard < accepted).length;
while (behind() > 0 && performance.now() - postedAt < 30_000) await setTimeout(10);
const lagMs = performance.now() - postedAt;
longestGapMs = Math.max(longestGapMs, ...listeners.map(({ beatAt }) => performance.now() - beatAt));

for (const { socket } of listeners) socket.terminate();
agent.destroy();
await server.stop();

console.table({
  [`${people} people connect`]: { s: round(connecting.ms / 1000), MB: Math.round(connecting.peakMb) },
  [`${accepted} of ${messages} messages`]: { s: round(talking.ms / 1000), MB: Math.round(talking.peakMb) },
});
// The sending is paced, so the rate can only fall short.
judge('Messages accepted a second', accepted / (talking.ms / 1000), { atLeast: 0.95 * perSecond });
judge('Listeners who missed a message', behind(), { atMost: 0 });
judge('From the last answer to the last listener, ms', lagMs, { atMost: 1000 });
judge('The longest gap between heartbeats, s', longestGapMs / 1000, { atMost: 6 });
