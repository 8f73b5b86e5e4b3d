import { expect, test } from 'vitest';
import { scene } from '../../tests/support/server-scene';
import { listenTo, openSocket } from '../../tests/support/server-socket';
import { decodeFrame } from './frames';

test('headers are read as STOMP 1.2 has it: untrimmed, unescaped once, and the first of a name', () => {
  const { headers, isBroken } = decodeFrame('SUBSCRIBE\r\nid: a \nid:b\nx\\cy:\\\\n\\n:\nempty:\n\r\n');
  expect([Object.fromEntries(headers), isBroken]).toEqual([{ id: ' a ', 'x:y': '\\n\n:', empty: '' }, false]);
  for (const command of ['CONNECT', 'STOMP'])
    expect(decodeFrame(`${command}\nlogin:a\\tb\\c\n\n`).headers.get('login')).toBe('a\\tb\\c');
});

test('a refusal of the version lists the one that is spoken', async () => {
  const url = await (await scene()).server.listen();
  for (const headers of [{}, { 'accept-version': '1.0,1.1' }]) {
    const client = await openSocket(url);
    client.send('CONNECT', headers);
    await client.closed;
    expect(client.frames).toMatchObject([{ command: 'ERROR', headers: { version: '1.2' } }]);
  }
});

test('an ERROR names the receipt of the frame that caused it, and no RECEIPT follows', async () => {
  const { server, admin } = await scene();
  const url = await server.listen();
  for (const [command, rest, reason] of [
    ['SUBSCRIBE', 'id:1\ndestination:/nowhere\n\n', 'no such destination'],
    ['SUBSCRIBE', 'id:1\ndestination:/topic/dict\nack:maybe\n\n', 'client-individual'],
    ['SUBSCRIBE', 'id:\\t\ndestination:/topic/dict\n\n', 'broken'],
    ['SUBSCRIBE', 'id:1\ndestination:/topic/dict\n\na body', 'no body'],
    ['UNSUBSCRIBE', '\n', 'needs an id'],
    ['ACK', '\n', 'needs an id'],
    ['ACK', 'id:1\ntransaction:t\n\n', 'no transactions'],
    ['BEGIN', 'transaction:t\n\n', 'only subscribe'],
    ['SEND', 'destination:/topic/chat\n\nHello', 'only subscribe'],
    ['subscribe', 'id:1\ndestination:/topic/dict\n\n', 'only subscribe'],
  ]) {
    const client = await listenTo(url, admin.accessToken);
    client.socket.send(`${command}\nreceipt:r\n${rest}\0`);
    await client.closed;
    expect(client.frames.slice(1)).toMatchObject([
      { command: 'ERROR', headers: { 'receipt-id': 'r', message: expect.stringContaining(reason) } },
    ]);
  }
});

test('a subscription that acknowledges gets an ack header, and may answer with ACK or NACK', async () => {
  const { server, admin } = await scene();
  const client = await listenTo(await server.listen(), admin.accessToken);
  for (const ack of ['auto', 'client', 'client-individual'])
    await client.confirmed('SUBSCRIBE', { id: ack, destination: '/topic/dict', ack });
  server.bus.publish({ type: 'dictionary', dictCode: 'size', timestamp: 1 });
  await client.flush();

  const acks = client.frames.filter(({ command }) => command === 'MESSAGE').map(({ headers }) => headers.ack);
  expect(acks).toEqual([undefined, expect.any(String), expect.any(String)]);
  await client.confirmed('ACK', { id: acks[1] });
  await client.confirmed('NACK', { id: acks[2] });
  await client.flush();
  expect([client.error(), client.heard('/topic/dict').length]).toEqual([undefined, 3]);
});
