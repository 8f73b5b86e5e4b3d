import { createServer } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { pacing } from './pacing';

/** Writes of these sessions, on a clock that moves only with `turn`. */
function crowd(sessions) {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const server = createServer();
  const pace = pacing(server, 60_000);
  const started = [];
  const done = Promise.allSettled(sessions.map((session) => pace(session).then(() => started.push(session))));
  async function turn(ms, isAccepting = false) {
    // The first of them is then waiting for the turn to end.
    await Promise.resolve();
    now.mockReturnValue(performance.now() + ms);
    if (isAccepting) server.emit('connection');
    await setImmediate();
  }
  return { server, pace, started, turn, done };
}

const scriptAndColleague = [...Array(20).fill('script'), 'colleague'];
const devices = (length) => Array.from({ length }, (_, at) => `device ${at}`);

test('a colleague’s write starts ahead of a script’s many, and a turn starts only a few', async () => {
  const { started, turn, done } = crowd(scriptAndColleague);
  await turn(2);
  expect(started).toEqual(['script', 'colleague', 'script', 'script']);
  await done;
});

test.for([
  [scriptAndColleague, 4],
  [devices(50), 1],
])(
  'while connections keep coming, a crowd stands aside for longer than two do (%#)',
  async ([sessions, count]) => {
    const { started, turn, done } = crowd(sessions);
    for (let ms = 0; ms < 100; ms += 25) await turn(25, true);
    expect(started).toHaveLength(count);
    await done;
  },
);

test('writes that come one by one, each just after a connection, stand aside too', async () => {
  const { server, pace, started, turn } = crowd([]);
  const all = [];
  for (const device of devices(5)) {
    server.emit('connection');
    all.push(pace(device).then(() => started.push(device)));
    await turn(0);
  }
  expect(started).toHaveLength(1);
  await Promise.all(all);
});

test('a crowd rests before it starts, and then all of it starts', async () => {
  const { started, turn, done } = crowd(devices(60));
  await turn(0);
  expect(started).toEqual([]);
  await done;
  expect(started).toEqual(devices(60));
});
