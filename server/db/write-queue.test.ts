import { expect, test } from 'vitest';
import { limits } from '#contract/limits';
import { ServerBusy, writeQueue } from './write-queue';

/** A queue whose writes note that they have started, and end when they are told to. */
function queueOf(room) {
  const queue = writeQueue(room);
  const started = [];
  const ends = [];
  const write = (id, caller = id ? { id } : undefined) =>
    queue
      .run(caller, () => new Promise((end) => started.push(id) && ends.push(end)))
      .then(
        () => 'done',
        (error) => (error instanceof ServerBusy ? 'turned away' : error),
      );
  async function finish(count) {
    for (let ended = 0; ended < count; ended++) {
      await expect.poll(() => ends.length, { interval: 1 }).toBeGreaterThan(0);
      ends.shift()();
    }
  }
  return { queue, started, write, finish };
}

test('callers take turns, however many writes one of them has waiting', async () => {
  const { started, write, finish } = queueOf({ slots: 1, slotsEach: 1 });
  for (const id of ['ana', 'ana', 'ana', 'ana', 'bo', 'bo', 'cy']) void write(id);
  await finish(7);
  expect(started).toEqual(['ana', 'bo', 'cy', 'ana', 'bo', 'ana', 'ana']);
});

test('one caller leaves slots for the others', async () => {
  const { queue, started, write, finish } = queueOf({ slots: 4, slotsEach: 2 });
  for (const id of ['ana', 'ana', 'ana', 'bo']) void write(id);
  await expect.poll(() => started).toEqual(['ana', 'ana', 'bo']);
  expect(queue.counts()).toMatchObject({ running: 3, waiting: 1 });
  await finish(4);
});

test('past a bound a write is turned away at once, but never one of the server’s own', async () => {
  const { queue, write, finish } = queueOf({ slots: 1, slotsEach: 1, callers: 2 });
  const taken = Array.from({ length: 1 + limits.writesWaiting }, () => write('ana'));
  expect(await write('ana')).toBe('turned away');
  taken.push(write('bo'), write('bo'));
  expect(await write('cy')).toBe('turned away');
  taken.push(write());

  await finish(taken.length);
  expect(new Set(await Promise.all(taken))).toEqual(new Set(['done']));
  expect(queue.counts()).toEqual({ running: 0, waiting: 0, turnedAway: 2, callers: 0 });
  await Promise.all([write('cy'), finish(1)]);
});

test('a write that has waited too long, or whose caller has left, is never started', async () => {
  const { started, write, finish } = queueOf({ slots: 1, slotsEach: 1, longestWaitMs: 20 });
  const [first, own] = [write('ana'), write()];
  expect(await write('bo')).toBe('turned away');
  await finish(2);
  expect(await write('cy', { id: 'cy', hasLeft: () => true })).toBe('turned away');
  expect([await first, await own, started]).toEqual(['done', 'done', ['ana', undefined]]);
});
