import { once } from 'node:events';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { authApi } from '#contract/auth';
import { limits } from '#contract/limits';
import { scene } from '../../tests/support/server-scene';
import { listenTo, openSocket } from '../../tests/support/server-socket';

async function live() {
  const stage = await scene();
  const url = await stage.server.listen();
  return { ...stage, url, bystander: await listenTo(url, stage.admin.accessToken, '/topic/dict') };
}

test('a client that breaks the rules is refused with the reason, and the rest carry on', async () => {
  const { server, admin, url, bystander } = await live();
  const revoked = (await server.signIn()).accessToken;
  await server.call(authApi.logout, {}, { token: revoked });
  const connected = (act) => (client) => {
    client.connect(admin.accessToken);
    act(client);
  };
  const subscribe = (client, id, destination = '/topic/dict') =>
    client.send('SUBSCRIBE', { id, destination });

  for (const [act, reason] of [
    [(client) => client.connect(admin.refreshToken), 'Unauthorized'],
    [(client) => client.connect(revoked), 'Unauthorized'],
    [(client) => client.connect(admin.accessToken.slice(0, -4)), 'Unauthorized'],
    [(client) => client.send('CONNECT', { 'accept-version': '1.2' }), 'Unauthorized'],
    [connected((client) => subscribe(client, 'a', '/topic/*')), 'no such destination'],
    [connected((client) => [subscribe(client, 'a'), subscribe(client, 'a')]), 'id of its own'],
    [connected((client) => client.socket.send('SUBSCRIBE\nno colon\n\n\0')), 'broken'],
    [connected((client) => client.socket.send('SUBSCRIBE\ncontent-length:9\n\n\0')), 'broken'],
    [(client) => client.send('CONNECT', { 'accept-version': '1.0' }), '1.2'],
    [(client) => subscribe(client, 'a'), 'CONNECT first'],
    [connected((client) => client.send('SEND', { destination: '/topic/dict' })), 'only subscribe'],
    [connected((client) => subscribe(client, 'a', '/user/kim/queue/session')), 'no such destination'],
    [connected((client) => Array.from({ length: 33 }, (_, id) => subscribe(client, `s${id}`))), 'at most 32'],
    [(client) => client.socket.send('x'.repeat(limits.frameBytes + 1)), '64000 bytes'],
    [(client) => Array.from({ length: 65 }, () => client.socket.send('x'.repeat(1000))), '64000 bytes'],
    [(client) => client.socket.send('X\n\n\0'.repeat(1000)), 'Too many frames'],
  ]) {
    const client = await openSocket(url);
    act(client);
    await client.closed;
    expect(client.error()).toContain(reason);
  }
  await bystander.flush();
  expect(bystander.heard('/topic/dict')).toEqual([]);
});

test('a WebSocket message far past the limit is cut off unread', async () => {
  const { url, bystander } = await live();
  const client = await openSocket(url);
  client.socket.send(Buffer.alloc(3 * limits.frameBytes));
  await client.closed;
  await bystander.flush();
  expect(client.frames).toEqual([]);
});

test('a client that stops reading is dropped, and the rest miss nothing', async () => {
  // With the heartbeat stopped, only what piles up unsent can be the reason.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { server, admin, url, bystander } = await live();
  const stalled = await listenTo(url, admin.accessToken, '/topic/dict');
  stalled.socket.pause();

  const open = () => server.app.websocketServer.clients.size;
  let sent = 0;
  for (; open() > 1 && sent < 1000; sent++) {
    server.bus.publish({ type: 'dictionary', dictCode: 'x'.repeat(50_000), timestamp: sent });
    await once(bystander.socket, 'message');
  }
  expect(open()).toBe(1);
  expect(bystander.heard('/topic/dict')).toHaveLength(sent);
});

const seeded = { seed: 20_261_225, numRuns: 150 };

const cuts = fc.array(fc.nat(), { maxLength: 8 });

/** Sends bytes as several WebSocket messages. */
function sendSplit(socket, bytes, at) {
  const ends = [...at.map((cut) => cut % (bytes.length + 1)), bytes.length].toSorted((a, b) => a - b);
  for (const [place, end] of ends.entries()) socket.send(bytes.subarray(ends[place - 1] ?? 0, end));
}

test('good frames mean the same however they are split', async () => {
  const { admin, url } = await live();
  const ids = fc.uniqueArray(fc.stringMatching(/^[a-z北é]{1,6}$/), { minLength: 1, maxLength: 4 });
  const understands = async (names, eol, at) => {
    const frames = [
      `CONNECT\naccept-version:1.2\nAuthorization:Bearer ${admin.accessToken}`,
      ...names.map((id) => `SUBSCRIBE\nid:${id}\ndestination:/topic/chat\nreceipt:${id}`),
      'DISCONNECT',
    ];
    const client = await openSocket(url);
    sendSplit(
      client.socket,
      Buffer.from(
        frames
          .map((frame) => `${frame}\n\n\0\n`)
          .join('')
          .replaceAll('\n', eol),
      ),
      at,
    );
    await client.closed;
    expect(client.frames.map(({ command, headers }) => headers['receipt-id'] ?? command)).toEqual([
      'CONNECTED',
      ...names,
    ]);
  };
  await fc.assert(fc.asyncProperty(ids, fc.constantFrom('\n', '\r\n'), cuts, understands), seeded);
});

// Pure noise rarely gets past the first check, so it is mixed with pieces of real frames.
const words = [
  'CONNECT\n',
  'SUBSCRIBE\n',
  'UNSUBSCRIBE\n',
  'SEND\n',
  'accept-version:1.2\n',
  'Authorization:Bearer ',
  'id:',
  'id:1\n',
  'receipt:',
  'destination:/topic/online-count\n',
  '__proto__:1\n',
  'content-length:',
  '-1',
  '0',
  '1e9',
  ':',
  '\\',
  '\\c',
  '\r',
  '\n',
  '\n\n\0',
  '\0',
];
const noise = fc
  .array(fc.oneof(fc.uint8Array(), { weight: 5, arbitrary: fc.constantFrom(...words) }), { maxLength: 30 })
  .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))));

test('no bytes, however split, get past CONNECT, make the broker fail or reach another client', async () => {
  const { server, admin, url, bystander } = await live();
  const faults = vi.spyOn(server.app.log, 'error');
  const survives = async (isSignedIn, bytes, at) => {
    const client = await openSocket(url);
    if (isSignedIn) {
      client.connect(admin.accessToken);
      await once(client.socket, 'message');
    }
    // Whatever state the bytes leave the parser in, this ending must bring a refusal.
    sendSplit(client.socket, Buffer.concat([bytes, Buffer.from('\n\n\0SEND\n\n\0')]), at);
    await client.closed;

    const commands = client.frames.map(({ command }) => command);
    expect(commands.at(-1)).toBe('ERROR');
    expect(isSignedIn || commands.length === 1).toBe(true);
  };
  await fc.assert(fc.asyncProperty(fc.boolean(), noise, cuts, survives), { ...seeded, numRuns: 500 });

  server.bus.publish({ type: 'dictionary', dictCode: 'still-up', timestamp: 1 });
  await bystander.flush();
  expect(bystander.heard('/topic/dict')).toEqual([{ dictCode: 'still-up', timestamp: 1 }]);
  expect(faults).not.toHaveBeenCalled();
});
