import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { folder } from '../support/cli';
import { emptyDatabase, runCommand, startNode } from './support';

/** Runs the commands that the manual gives for making an authority and a certificate. */
function certificates() {
  const manual = readFileSync('docs/operator/tablets.md', 'utf8');
  const at = folder();
  for (const [, commands] of manual.matchAll(/```sh\n(openssl req[^`]+)```/g))
    execFileSync('sh', ['-ec', commands], { cwd: at, stdio: 'pipe' });
  const [ca, cert, key, caKey] = ['site-ca.crt', 'outpost.crt', 'outpost.key', 'site-ca.key'].map((file) =>
    join(at, file),
  );
  return { ca, caKey, flags: ['--tls-cert', cert, '--tls-key', key] };
}

test('with the certificate from the manual, a device that trusts the authority gets HTTPS and a live connection', async () => {
  const { ca, flags } = certificates();
  const { url } = await startNode(await emptyDatabase('sqlite'), flags);
  expect(url).toMatch(/^https:/);

  const trusting = { ca: readFileSync(ca), servername: 'outpost.site.internal' };
  const [response] = await once(get(`${url}/prod-api/health`, trusting), 'response');
  expect(await json(response)).toMatchObject({ status: 'ok' });
  const socket = new WebSocket(`${url.replace('https', 'wss')}/prod-api/ws`, ['v12.stomp'], trusting);
  await once(socket, 'open');
  socket.terminate();
});

test('a key that belongs to another certificate is named', async () => {
  const { caKey, flags } = certificates();
  expect(await runCommand(['serve', ...flags.with(3, caKey)], await emptyDatabase('sqlite'))).toMatchObject({
    exitCode: 1,
    stderr: '--tls-key is not the key of --tls-cert.\n',
  });
});

test('--api sends nothing to a back end whose certificate it cannot trust', async () => {
  const backEnd = await startNode(await emptyDatabase('sqlite'), certificates().flags);
  const front = await startNode({ settings: {} }, ['--api', `${backEnd.url}/prod-api`]);
  expect(await front.call('GET', '/auth/captcha')).toMatchObject({ status: 502 });
  expect((await front.stop('SIGTERM')).stderr).toMatch(/The back end did not answer.*certificate/);
  expect(backEnd.output.stderr).not.toContain('captcha');
});
