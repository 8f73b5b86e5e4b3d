import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { sendDownload } from '../../server/http/downloads';
import { createServer } from '../../server/http/server';
import { folder } from '../support/cli';

test('over HTTPS, a download that outlasts the idle limit arrives whole while it keeps moving', async () => {
  const cwd = folder();
  const command = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert';
  execFileSync('openssl', command.split(' '), { cwd, stdio: 'pipe' });
  const [cert, key] = ['cert', 'key'].map((name) => readFileSync(join(cwd, name)));

  // The idle limit is twice this, and Node lets it pass twice for a write that has started.
  const app = await createServer({ tls: { cert, key }, stallMs: 1000 });
  onTestFinished(() => app.close());
  const file = new File([Buffer.alloc(60_000_000)], 'large.bin', { type: 'application/octet-stream' });
  app.get('/large', (_request, reply) => sendDownload(reply, file));
  const url = await app.listen({ host: '127.0.0.1', port: 0 });

  const [response] = await once(get(`${url}/large`, { ca: cert, servername: 'localhost' }), 'response');
  const [startedAt, bytesPerMs] = [performance.now(), 10_000];
  let received = 0;
  for await (const { length } of response) {
    received += length;
    const aheadMs = received / bytesPerMs - (performance.now() - startedAt);
    if (aheadMs > 0) await setTimeout(aheadMs);
  }
  expect([received, Number(response.headers['content-length'])]).toEqual([file.size, file.size]);
});
