// Someone who signs in, renews their token and reads, again and again, each time on a new connection. It is a process
// of its own, so that its times are the server's and not the load's. Asked, it reports the times of each call.
import { setTimeout } from 'node:timers/promises';
import { chosenPassword } from '../../support/http-client';
import { caller } from './caller';

const url = process.argv[2];
const times = { 'sign-in': [], refresh: [], read: [] };

async function timed(name, token, ...request) {
  const client = caller(url, token);
  const { status, data, ms } = await client.call(...request);
  client.close();
  times[name].push(status === 200 ? ms : Number.MAX_VALUE);
  return data ?? {};
}

const stop = new AbortController();
process.once('message', () => stop.abort());
process.send('ready');
while (!stop.signal.aborted) {
  const account = { username: 'user00001', password: chosenPassword };
  const { refreshToken } = await timed('sign-in', undefined, 'POST', '/auth/login', account);
  const { accessToken } = await timed('refresh', undefined, 'POST', '/auth/refresh-token', { refreshToken });
  for (const path of ['/user/me', '/user/page']) await timed('read', accessToken, 'GET', path);
  await setTimeout(250);
}
process.send(times, () => process.disconnect());
