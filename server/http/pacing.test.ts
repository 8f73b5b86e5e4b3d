import { createServer } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { pacing } from './pacing';

function crowdAt(server) {
  const pace = pacing(server);
  const started = [];
  for (const caller of [...Array(20).fill('script'), 'colleague'])
    void pace(caller).then(() => started.push(caller));
  return started;
}

test('a colleague’s write starts in the first turn, ahead of a script’s many', async () => {
  const started = crowdAt(createServer());
  await setImmediate();
  expect(started).toEqual(['script', 'colleague', 'script', 'script']);
  await expect.poll(() => started).toHaveLength(21);
});

test('while connections keep coming, one write starts every 5 ms', async () => {
  const now = vi.spyOn(performance, 'now');
  const server = createServer();
  const started = crowdAt(server);
  for (let ms = 100; ms < 110; ms++) {
    now.mockReturnValue(ms);
    server.emit('connection');
    await setImmediate();
  }
  expect(started).toEqual(['script', 'colleague']);
});
