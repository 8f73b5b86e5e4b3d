import { createServer } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { limits } from '#contract/limits';
import { ServerBusy } from '../db/write-queue';
import { pacing } from './pacing';

/** A script's 20 writes and then a colleague's one, on a clock that moves only with `turn`. */
function crowd() {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const server = createServer();
  const pace = pacing(server);
  const started = [];
  for (const session of [...Array(20).fill('script'), 'colleague'])
    void pace(session).then(() => started.push(session));
  function turn(ms) {
    now.mockReturnValue(performance.now() + ms);
    return setImmediate();
  }
  return { server, pace, started, turn };
}

test('a colleague’s write starts in the first turn, and a longer turn starts more', async () => {
  const { started, turn } = crowd();
  await turn(0);
  expect(started).toEqual(['script', 'colleague']);
  await turn(20);
  expect(started).toHaveLength(14);
  await expect.poll(() => started).toHaveLength(21);
});

test('while connections keep coming, one write starts every 5 ms', async () => {
  const { server, started, turn } = crowd();
  for (let ms = 0; ms < 10; ms++) {
    server.emit('connection');
    await turn(1);
  }
  expect(started).toEqual(['script', 'colleague']);
});

test('past the bound a write is turned away at once', async () => {
  const { pace } = crowd();
  const others = Array.from({ length: limits.usersWaiting - 2 }, (_, at) => pace(String(at)));
  await expect(pace('one too many')).rejects.toThrow(ServerBusy);
  await Promise.all(others);
});
