import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'ws';

/** Plays another user, who keeps asking and has a live connection. Stopping gives the longest wait for each. */
export async function bystander({ url, admin }) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/prod-api/ws`, ['v12.stomp']);
  await once(socket, 'open');
  socket.send(
    `CONNECT\naccept-version:1.2\nheart-beat:0,4000\nAuthorization:Bearer ${admin.accessToken}\n\n\0`,
  );
  await once(socket, 'message');
  const beats = [performance.now()];
  socket.on('message', () => beats.push(performance.now()));

  const watch = { running: true, slowestMs: 0 };
  const asking = (async () => {
    while (watch.running) {
      const asked = performance.now();
      await admin.must('GET', '/user/me');
      watch.slowestMs = Math.max(watch.slowestMs, performance.now() - asked);
      await setTimeout(50);
    }
  })();

  return async () => {
    watch.running = false;
    await asking;
    await once(socket, 'message', { signal: AbortSignal.timeout(20_000) });
    socket.terminate();
    return {
      slowestMs: watch.slowestMs,
      gapMs: Math.max(...beats.slice(1).map((at, place) => at - beats[place])),
    };
  };
}
