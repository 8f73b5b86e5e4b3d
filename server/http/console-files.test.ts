import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync, gunzipSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { accountApi } from '#contract/account';
import { scene } from '../../tests/support/server-scene';

function deploy(web, version) {
  rmSync(web, { recursive: true });
  mkdirSync(join(web, 'assets'), { recursive: true });
  for (const name of ['index.html', 'sw.js', 'manifest.webmanifest', `assets/app-${version}.js`]) {
    writeFileSync(join(web, name), version);
    writeFileSync(join(web, `${name}.br`), brotliCompressSync(version));
    writeFileSync(join(web, `${name}.gz`), gzipSync(version));
  }
}

async function serving() {
  const web = mkdtempSync(join(tmpdir(), 'outpost-web-'));
  onTestFinished(() => rmSync(web, { recursive: true }));
  deploy(web, 'one');
  const { server, admin } = await scene({ web });
  return { web, server, admin, get: (url, headers = {}) => server.app.inject({ url, headers }) };
}

test('hashed assets are immutable, and all else is revalidated', async () => {
  const { get } = await serving();
  for (const url of ['/', '/index.html', '/sw.js', '/manifest.webmanifest']) {
    expect((await get(url, { 'accept-encoding': 'br' })).headers['cache-control'], url).toBe('no-cache');
  }
  expect((await get('/assets/app-one.js')).headers['cache-control']).toBe(
    'public, max-age=31536000, immutable',
  );
});

test.each([
  ['gzip, br', 'br', brotliCompressSync('one')],
  ['gzip', 'gzip', gzipSync('one')],
  ['identity', undefined, Buffer.from('one')],
])('a browser that accepts %s gets the file as it was built', async (accepted, encoding, bytes) => {
  const { get } = await serving();
  for (const [url, type] of [
    ['/', 'text/html'],
    ['/assets/app-one.js', 'javascript'],
  ]) {
    const { headers, rawPayload } = await get(url, { 'accept-encoding': accepted });
    expect([headers['content-encoding'], rawPayload]).toEqual([encoding, bytes]);
    expect(headers['content-type']).toContain(type);
  }
});

test('a new build is served at once, and a missing file is a 404 that is neither HTML nor cached', async () => {
  const { web, get } = await serving();
  await get('/assets/app-one.js');
  deploy(web, 'two');

  expect((await get('/assets/app-two.js')).body).toBe('two');
  for (const url of ['/assets/app-one.js', '/system/user', '/assets/', '/sw.js/x']) {
    const { statusCode, headers } = await get(url, { accept: 'text/html', 'accept-encoding': 'br' });
    expect([statusCode, headers['cache-control']], url).toEqual([404, 'no-store']);
    expect(headers['content-type']).toContain('application/json');
  }
});

test('the page may load nothing inline or from elsewhere, and works over plain HTTP', async () => {
  const { get } = await serving();
  const policy = (await get('/')).headers['content-security-policy'];
  expect(policy.split(';')).toEqual(
    expect.arrayContaining([
      "default-src 'self'",
      "style-src 'self' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='",
      "img-src 'self' data: blob:",
      "worker-src 'self' blob:",
      "frame-ancestors 'none'",
    ]),
  );
  expect(policy).not.toMatch(/unsafe|upgrade/);
});

test('API answers are compressed and never cached', async () => {
  const { server, admin, get } = await serving();
  await server.addUsers(20);
  const headers = { authorization: `Bearer ${admin.accessToken}`, 'accept-encoding': 'gzip' };
  const response = await get('/prod-api/user/page', headers);

  expect(response.headers).toMatchObject({ 'cache-control': 'no-store', 'content-encoding': 'gzip' });
  expect(JSON.parse(gunzipSync(response.rawPayload).toString()).data.total).toBe(21);
});

test('the API runs without a built console', async () => {
  const { server, admin } = await scene({ web: join(tmpdir(), crypto.randomUUID()) });
  expect((await admin.must(accountApi.me)).username).toBe('admin');
  expect((await server.app.inject('/')).statusCode).toBe(404);
});
