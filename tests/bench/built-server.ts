import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'ws';

const password = 'a password for the benchmark';

/** Of a process and its children, from Linux's /proc. */
function residentBytes(pid): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return children.reduce((sum, child) => sum + residentBytes(child), own);
  } catch {
    return 0;
  }
}

/** The built server on a new SQLite file, with its administrator signed in and a live connection open. */
export async function startBuiltServer() {
  const data = mkdtempSync(join(tmpdir(), 'outpost-bench-'));
  const server = spawn(process.execPath, ['dist/server/main.js', 'serve', '--port', '0', '--data', data], {
    env: { OUTPOST_ADMIN_PASSWORD: password },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.once('exit', () => server.kill());
  const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')));
  const api = `${url}/prod-api`;
  const signIn = await fetch(`${api}/auth/login`, {
    method: 'POST',
    body: JSON.stringify({ username: 'admin', password }),
  });
  const authorization = `Bearer ${(await signIn.json()).data.accessToken}`;

  async function request(path, init = {}) {
    const response = await fetch(api + path, {
      ...init,
      headers: { authorization, 'accept-language': 'en' },
    });
    return { status: response.status, bytes: Buffer.from(await response.arrayBuffer()) };
  }

  /** The data of a call that has to succeed. */
  async function call(method, path, body) {
    const { status, bytes } = await request(path, { method, body: body && JSON.stringify(body) });
    if (status !== 200) throw new Error(`${method} ${path} gave ${status}: ${String(bytes)}`);
    return JSON.parse(String(bytes)).data;
  }

  const socket = new WebSocket(`${api.replace('http', 'ws')}/ws`, ['v12.stomp']);
  await once(socket, 'open');
  socket.send(`CONNECT\naccept-version:1.2\nheart-beat:0,4000\nAuthorization:${authorization}\n\n\0`);
  await once(socket, 'message');
  const beats = [performance.now()];
  socket.on('message', () => beats.push(performance.now()));

  /** Times one request, and watches the server meanwhile. */
  async function measure(path, init) {
    // A heartbeat that came while this process was busy making a file would look late.
    await setTimeout(100);
    await once(socket, 'message');
    const firstBeat = beats.length - 1;
    const watch = { running: true, peakBytes: 0, slowestMs: 0 };
    const sampler = setInterval(
      () => (watch.peakBytes = Math.max(watch.peakBytes, residentBytes(server.pid))),
      10,
    );
    const asking = (async () => {
      while (watch.running) {
        const asked = performance.now();
        if ((await request('/user/me')).status !== 200) throw new Error('The server refused a request');
        watch.slowestMs = Math.max(watch.slowestMs, performance.now() - asked);
        await setTimeout(50);
      }
    })();

    const started = performance.now();
    const answer = await request(path, init);
    const ms = performance.now() - started;
    watch.running = false;
    clearInterval(sampler);
    await asking;
    await once(socket, 'message', { signal: AbortSignal.timeout(20_000) });
    const gapMs = Math.max(...beats.slice(firstBeat + 1).map((at, place) => at - beats[firstBeat + place]));
    return { ...answer, ...watch, ms, gapMs };
  }

  async function stop() {
    socket.terminate();
    server.kill();
    await once(server, 'exit');
    rmSync(data, { recursive: true });
  }
  return { url, authorization, admin: { username: 'admin', password }, call, measure, stop };
}
