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
  return { started, turn, done };
}

const scriptAndColleague = [...Array(20).fill('script'), 'colleague'];

test('a colleague’s write starts ahead of a script’s many, and a turn starts only a few', async () => {
  const { started, turn, done } = crowd(scriptAndColleague);
  await turn(2);
  expect(started).toEqual(['script', 'colleague', 'script', 'script']);
  await done;
});

test.for([
  [scriptAndColleague, 4],
  [Array.from({ length: 50 }, (_, at) => `device ${at}`), 1],
])(
  'while connections keep coming, a crowd stands aside for longer than two do (%#)',
  async ([sessions, count]) => {
    const { started, turn, done } = crowd(sessions);
    for (let ms = 0; ms < 100; ms += 25) await turn(25, true);
    expect(started).toHaveLength(count);
    await done;
  },
);
