import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { createWebSocketStream, WebSocket } from 'ws';
import { liveUrl } from '../support/server-socket';
import { emptyDatabase, startNode } from './support';

/** stomp.py speaks only TCP, so each of its connections is joined to a WebSocket, byte for byte. */
async function bridgeTo(url) {
  const bridge = createServer((tcp) => {
    const stream = createWebSocketStream(new WebSocket(liveUrl(url), ['v12.stomp']));
    stream.on('error', () => tcp.destroy()).pipe(tcp);
    tcp.on('error', () => stream.destroy()).pipe(stream);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void bridge.close());
  await once(bridge, 'listening');
  return bridge.address().port;
}

/** Returns the function that gives the next frame which the client hears. */
function runClient(port, token, version) {
  const script = join(import.meta.dirname, 'stomp-client.py');
  // Debian's packages are for its own Python, which need not be the first on PATH.
  const client = spawn('/usr/bin/python3', [script, String(port), token, version]);
  onTestFinished(() => void client.kill());
  let complaints = '';
  client.stderr.on('data', (text) => (complaints += text));
  const lines = createInterface({ input: client.stdout })[Symbol.asyncIterator]();
  return async () => {
    const { value } = await lines.next();
    if (!value) throw new Error(`stomp.py ended: ${complaints}`);
    return JSON.parse(value);
  };
}

test('Debian’s stomp.py subscribes, acknowledges, and can tell what was refused', async () => {
  const node = await startNode(await emptyDatabase('sqlite'));
  const admin = await node.signIn();
  const port = await bridgeTo(node.url);

  const next = runClient(port, admin.accessToken, '1.2');
  expect(await next()).toMatchObject({ command: 'CONNECTED', headers: { version: '1.2' } });
  expect(await next()).toMatchObject({ command: 'RECEIPT', headers: { 'receipt-id': 'subscribed' } });

  await admin.must('POST', '/dicts', { name: '班次', dictCode: '班次' });
  const message = await next();
  expect(message).toMatchObject({ command: 'MESSAGE', headers: { subscription: 'a:b' } });
  expect(JSON.parse(message.body)).toMatchObject({ dictCode: '班次' });
  expect(await next()).toMatchObject({ command: 'RECEIPT', headers: { 'receipt-id': 'acknowledged' } });
  expect(await next()).toMatchObject({ command: 'ERROR', headers: { 'receipt-id': 'sent' } });

  const older = runClient(port, admin.accessToken, '1.1');
  expect(await older()).toMatchObject({ command: 'ERROR', headers: { version: '1.2' } });
});
