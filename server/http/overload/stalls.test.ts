import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { chatApi } from '#contract/chat';
import { imageApi } from '#contract/images';
import { limits } from '#contract/limits';
import { noticeApi } from '#contract/notices';
import { formWith, httpClient } from '../../../tests/support/http-client';
import { rawConnection } from '../../../tests/support/raw-http';
import { picture, scene } from '../../../tests/support/server-scene';
import { second } from '../../clock';
import { buildFront } from '../../front';
import { inSlices } from '../downloads';
import { createServer } from '../server';

const json = (length) => ({ 'content-type': 'application/json', 'content-length': length });
const form = (length) => ({ 'content-type': 'multipart/form-data; boundary=b', 'content-length': length });
const bearer = ({ accessToken }) => ({ authorization: `Bearer ${accessToken}` });
const fileStart = '--b\r\ncontent-disposition: form-data; name="file"; filename="a.png"\r\n\r\n';

async function open(url) {
  const connection = await rawConnection(url);
  onTestFinished(() => void connection.socket.destroy());
  return connection;
}

function listening(app) {
  onTestFinished(() => {
    app.server.closeAllConnections();
    return app.close();
  });
  return app.listen({ host: '127.0.0.1', port: 0 });
}

describe.for(['alone', 'behind --api'])('a server %s', (mode) => {
  async function site() {
    const stage = await scene();
    const own = await stage.server.listen();
    const app =
      mode === 'alone'
        ? stage.server.app
        : await buildFront(new URL(`${own}/prod-api`), { log: { level: 'silent', stream: process.stderr } });
    return { ...stage, app, url: mode === 'alone' ? own : await listening(app) };
  }

  test.for([
    ['/user', json(900_000), 401],
    ['/batch', json(900_000), 401],
    ['/files', form(4_000_000), 401],
    ['/nowhere', json(900_000), 404],
    ['/auth/login', json(900_000), 413],
  ])('answers a stranger at %s without waiting for the body', async ([path, headers, status]) => {
    const client = await open((await site()).url);
    await client.begin('POST', path, headers);
    await client.write('{');
    await expect.poll(client.heard).toContain(`HTTP/1.1 ${Number(status)}`);
  });

  test.for(['keep-alive', 'close'])(
    'gives a 401 to an upload that reads nothing until all is sent, with Connection: %s',
    async (connection) => {
      const client = await open((await site()).url);
      client.socket.pause();
      await client.begin('POST', '/user/import', { ...form(9_000_000), connection });
      for (let piece = 0; piece < 90; piece++) expect(await client.write(Buffer.alloc(100_000))).toBeFalsy();
      client.socket.resume();
      await expect.poll(client.heard).toContain('expired or revoked');
      if (connection === 'close') await client.closed;
    },
  );

  /** A request whose body comes at the test's pace: `step` sends a piece, and lets a third of the limit pass. */
  async function paced(path, headersFor) {
    const { app, admin, url } = await site();
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const requests = [];
    app.server.on('request', (request) => requests.push(request));
    const client = await open(url);
    await client.begin('POST', path, headersFor(admin));

    async function step(piece) {
      await client.write(piece);
      // Polling with `expect` would advance the timers.
      const isRead = ([request]) =>
        request?.socket.bytesRead === client.socket.bytesWritten && request.readableLength === 0;
      while (!isRead(requests)) await setTimeout(2);
      vi.advanceTimersByTime((limits.stallSeconds * second) / 3);
    }
    return { ...client, step };
  }

  test.for([
    ['a body', '/chat/messages', (admin) => ({ ...json(900_000), ...bearer(admin) }), '{'],
    ['an upload', '/files', (admin) => ({ ...form(900_000), ...bearer(admin) }), fileStart],
    ['a sign-in', '/auth/login', () => json(10_000), '{'],
  ])('hangs up on %s that drips, with no answer to take for a refusal', async ([, path, headers, start]) => {
    const client = await paced(path, headers);
    for (const piece of [start, ' ', ' ']) await client.step(piece);
    await client.closed;
    expect(client.heard()).toBe('');
  });

  test('takes a body that comes at 50 bytes a second for five minutes', async () => {
    const body = JSON.stringify({ content: 'Slow but sure' });
    const client = await paced('/chat/messages', (admin) => ({
      ...json(30 * 500 + body.length),
      ...bearer(admin),
    }));
    for (let piece = 0; piece < 30; piece++) await client.step(' '.repeat(500));
    await client.write(body);
    await expect.poll(client.heard).toContain('HTTP/1.1 200');
  });
});

test('headers that never start or never end are hung up on', async () => {
  const url = await listening(await createServer({ stallMs: 300 }));
  const [silent, unfinished] = [await open(url), await open(url)];
  await unfinished.write('GET /prod-api/slow HTTP/1.1\r\nhost');
  await Promise.all([silent.closed, unfinished.closed]);
  expect(unfinished.heard()).toBe('');
});

test('an answer that is never taken is hung up on, while slow work is not', async () => {
  const app = await createServer({});
  const idleLimits = [];
  // The limit is cut short only once a request is in, so that a slow machine cannot lose it on the way.
  function hurry({ socket }) {
    idleLimits.push(socket.timeout);
    return socket.setTimeout(50);
  }
  let isDropped = false;
  app.get('/prod-api/large', (request, reply) => {
    hurry(request).on('close', () => (isDropped = true));
    return inSlices(reply, Buffer.alloc(50_000_000));
  });
  app.get('/prod-api/slow', async (request) => {
    await once(hurry(request), 'timeout');
    request.socket.setTimeout(0);
    return 'ok';
  });
  const url = await listening(app);

  const deaf = await open(url);
  deaf.socket.pause();
  await deaf.begin('GET', '/large');
  await expect.poll(() => isDropped).toBe(true);
  expect(await (await fetch(`${url}/prod-api/slow`)).text()).toBe('ok');
  expect(idleLimits).toEqual(Array(2).fill(2 * limits.stallSeconds * second));
});

test('large files and JSON go out in slices, with their length or compressed', async () => {
  const { server, admin, newNotice } = await scene();
  const url = await server.listen();
  const file = new File([picture, Buffer.alloc(300_000)], 'large.png');
  const image = (await admin.must(imageApi.upload, { file })).url;
  const content = `<p>${'长'.repeat(60_000)}</p>`;
  const notice = noticeApi.form.path.replace(':id', await newNotice('Long', { content }));
  const writes = [];
  server.app.server.on('request', (_request, response) => writes.push(vi.spyOn(response, 'write')));
  const get = (path, encoding) =>
    fetch(url + path, { headers: { ...bearer(admin), 'accept-encoding': encoding } });

  for (const path of [image, `/prod-api${notice}`]) {
    const plain = await get(path, 'identity');
    expect((await plain.arrayBuffer()).byteLength).toBe(Number(plain.headers.get('content-length')));
    expect(Math.max(...writes.at(-1).mock.calls.map(([slice]) => slice.length))).toBe(64_000);
  }
  const packed = await get(`/prod-api${notice}`, 'gzip');
  expect(packed.headers.get('content-encoding')).toBe('gzip');
  expect((await packed.json()).data.content).toBe(content);
});

test('one user’s unfinished bodies are capped, which holds up only their own large requests and answers', async () => {
  const { server, admin, signedIn } = await scene();
  const url = await server.listen();
  const kim = await signedIn({ username: 'kim', perms: ['sys:chat:join'] });
  const file = new File([picture, Buffer.alloc(100_000)], 'large.png');
  const image = (await admin.must(imageApi.upload, { file })).url.replace('/prod-api', '');
  const fetchImage = async () => (await httpClient(url, admin.accessToken).call('GET', image)).status;

  const requests = [];
  server.app.server.on('request', (request) => requests.push(request));
  const stalled = [];
  while (stalled.length < limits.bytesInTransit / limits.bodyBytes) {
    stalled.push(await open(url));
    await stalled.at(-1).begin('POST', '/user', { ...json(limits.bodyBytes), ...bearer(admin) });
  }
  // A body is counted before it is read. Fetching any sooner could take the room of the last one.
  await expect.poll(() => requests.filter((one) => one.readableFlowing).length).toBe(stalled.length);
  expect(await fetchImage()).toBe(429);
  const upload = (user) => httpClient(url, user.accessToken).call('POST', '/files', formWith(file));
  expect(await upload(admin)).toMatchObject({
    status: 429,
    data: { busy: true },
    msg: expect.stringContaining('30 MB'),
  });
  expect(await admin.call(chatApi.send, { body: { content: 'Small' } })).toMatchObject({ status: 200 });
  expect(await upload(kim)).toMatchObject({ status: 200 });
  expect(stalled.map((client) => client.heard()).join('')).toBe('');

  // A body of unstated length counts by what has come of it.
  const [small, large] = [await open(url), await open(url)];
  for (const [client, padding] of [
    [small, 0],
    [large, 20_000],
  ]) {
    const body = JSON.stringify({ content: 'In chunks' }) + ' '.repeat(padding);
    await client.begin('POST', '/chat/messages', { 'transfer-encoding': 'chunked', ...bearer(admin) });
    await client.write(`${body.length.toString(16)}\r\n${body}\r\n`);
  }
  await small.write('0\r\n\r\n');
  await expect.poll(small.heard).toContain('HTTP/1.1 200');
  await large.closed;

  stalled[0].socket.destroy();
  await expect.poll(fetchImage).toBe(200);
  // Each gives its room back, or these would not fit.
  for (let count = 0; count < 15; count++) expect(await fetchImage()).toBe(200);
});
