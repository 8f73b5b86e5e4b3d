import { execFileSync } from 'node:child_process';
import { createECDH, createPublicKey, randomBytes, randomUUID, verify } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, globalAgent } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import ece from 'http_ece';

/** A browser's side of a subscription. */
export function newSubscription(endpoint: string) {
  const privateKey = createECDH('prime256v1');
  const keys = { p256dh: privateKey.generateKeys('base64url'), auth: randomBytes(16).toString('base64url') };
  return { privateKey, subscription: { endpoint, keys } };
}

/** As RFC 8292 has it: signed by the key of the subscription, for this service, and good for at most a day. */
function isVapidValid(authorization: string, origin: string, serverKey: string) {
  const [, signed = '', signature = '', key] =
    /^vapid t=(\S+)\.([\w-]+), ?k=(\S+)$/.exec(authorization) ?? [];
  if (key !== serverKey) return false;
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const { aud, exp, sub } = JSON.parse(Buffer.from(signed.split('.')[1], 'base64url').toString());
  const secondsLeft = exp - Date.now() / 1000;
  return (
    verify(
      'sha256',
      Buffer.from(signed),
      { key: publicKey, dsaEncoding: 'ieee-p1363' },
      Buffer.from(signature, 'base64url'),
    ) &&
    aud === origin &&
    secondsLeft > 0 &&
    secondsLeft <= 86_400 &&
    /^(mailto|https):/.test(sub)
  );
}

/** A push service on loopback, which checks each post's signature and decrypts it as the browser would. */
export async function startPushService() {
  const folder = mkdtempSync(join(tmpdir(), 'outpost-push-'));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=push';
  execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
    cwd: folder,
    stdio: 'pipe',
  });
  const [cert, key] = ['cert', 'key'].map((name) => readFileSync(join(folder, name)));
  // For a server in this process. One in another takes `settings`.
  globalAgent.options.ca = cert;

  const browsers = new Map();
  async function take(post, response) {
    const body = await buffer(post);
    const browser = browsers.get(post.url);
    if (!browser) return response.writeHead(404).end();
    browser.posts++;
    if (!isVapidValid(post.headers.authorization ?? '', origin, browser.serverKey))
      return response.writeHead(403).end();
    if (!post.headers.ttl || post.headers['content-encoding'] !== 'aes128gcm' || body.length > 4096)
      return response.writeHead(400).end();
    const [status, headers] = (await browser.answers.shift()) ?? [201];
    if (status === 201) {
      const { privateKey, subscription } = browser;
      const text = ece.decrypt(body, {
        version: 'aes128gcm',
        privateKey,
        authSecret: subscription.keys.auth,
      });
      browser.received.push(JSON.parse(text.toString()));
    }
    return response.writeHead(status, headers).end();
  }
  const server = createServer({ cert, key }, (post, response) => void take(post, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const origin = `https://${host}`;

  return {
    host,
    settings: { OUTPOST_PUSH_HOSTS: host, NODE_EXTRA_CA_CERTS: join(folder, 'cert') },
    /** `answers` takes what the next posts get in place of 201, each as `[status, headers]` or a promise of that. */
    subscribe(serverKey: string) {
      const path = `/${randomUUID()}`;
      const browser = { ...newSubscription(origin + path), serverKey, posts: 0, received: [], answers: [] };
      browsers.set(path, browser);
      return browser;
    },
    close: () => {
      server.close();
      server.closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}

/** A service that the tests' servers accept, for a subscription to which nothing is sent. */
export const unusedPushHost = 'push.invalid';
