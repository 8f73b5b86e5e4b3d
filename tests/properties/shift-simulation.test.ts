import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repeats, seed } from '../support/repeats';
import { startServer } from '../support/server';
import { scripts } from './simulation/shifts/steps';
import { openWorld } from './simulation/shifts/world';

const numRuns = Number(process.env.OUTPOST_SHIFT_SIMULATION_RUNS || repeats(20, 200));

/** Each must happen in every twentieth run or so. */
const worthTesting = [
  'carried by a colleague',
  'carried by the lock screen',
  'a reason waits for its author',
  'a password opens earlier work',
  'a photo in several parcels',
  'a parcel delivered as is',
  'a file delivered',
  'sent again after a restore',
];

test(
  'whoever carries it and whatever they do to it, work on a shared device arrives once and under its author, or waits for them',
  { timeout: 120_000 + numRuns * 10_000 },
  async () => {
    const counts: Record<string, number> = {};
    await fc.assert(
      fc.asyncProperty(scripts, async (steps) => {
        const server = await startServer({ requestsPerMinute: 1e9 });
        const world = await openWorld(server, (what) => void (counts[what] = (counts[what] ?? 0) + 1));
        try {
          for (const step of steps) await world.take(step);
          await world.settle();
        } finally {
          world.close();
          await server.close();
        }
      }),
      { numRuns, seed },
    );
    expect(worthTesting.filter((what) => !(counts[what] >= numRuns / 20))).toEqual([]);
  },
);
