import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { outpost } from '../support/cli';
import { chosenPassword, httpClient } from '../support/http-client';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

test('a script that waits for /health can sign in at once with OUTPOST_ADMIN_PASSWORD', async () => {
  const port = await freePort();
  outpost(['serve'], { OUTPOST_PORT: String(port), OUTPOST_ADMIN_PASSWORD: chosenPassword });
  const client = httpClient(`http://127.0.0.1:${port}`);

  const health = () => client.call('GET', '/health').then(({ status }) => status, String);
  await expect.poll(health, { interval: 1, timeout: 30_000 }).toBe(200);
  expect(await client.signIn()).toMatchObject({ tokenType: 'Bearer' });
});
