import { judge, median, round } from './report';

/**
 * Judges a request at ten times the data. Each of the two `turns`, the smaller first, prepares a turn and returns the
 * request to time. They alternate, so that a busy spell falls on both, and the first few warm up.
 */
export async function judgeTenfold(name: string, atMost: number, turns) {
  const times = [[], []];
  for (let turn = 0; turn < 25; turn++) {
    for (const [size, prepare] of turns.entries()) {
      const timed = await prepare(turn);
      const started = performance.now();
      await timed();
      if (turn >= 4) times[size].push(performance.now() - started);
    }
  }
  const [few, many] = times.map(median);
  judge(
    `${name} at ten times the data, times`,
    many / few,
    { atMost },
    `${round(many)} against ${round(few)} ms`,
  );
}
