import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { repeats, seed } from '../support/repeats';
import { startServer } from '../support/server';
import { stillGoing } from './simulation/devices';
import { typeChanges } from './simulation/records/design';
import { restoreScripts, scripts } from './simulation/records/steps';
import { openWorld } from './simulation/records/world';

const numRuns = Number(process.env.OUTPOST_RECORD_SIMULATION_RUNS || repeats(40, 400));

/** Each must happen in every twentieth run or so. A change of the type counts only while a device has unsent work. */
const worthTesting = [
  ...typeChanges,
  'take back a change of the type',
  'change the type under both devices',
  ...['exists', 'title', 'tags', 'photos', 'follows', 'extra', 'assigneeId', 'comment', 'binned'].map(
    (field) => `${field} applied`,
  ),
  ...['finish', 'approve', 'return'].map((step) => `step ${step}`),
  ...['update', 'delete', 'call'].map((action) => `${action} in conflict`),
  'a conflict settled',
  'a link to an unsent record',
  'a photo beside an unseen one',
  'a file in several pieces',
  'a removed option applied',
  'added without a field that is now required',
  'applied to an archived field',
  'applied to an archived type',
  'refused for a value that is taken',
  'refused for a locked record',
  'refused for a record in the bin',
  'applied to a restored record',
];

async function play(world: Awaited<ReturnType<typeof openWorld>>, steps) {
  const parkedAt = ({ tab }) => tab.entries().find(({ parked }) => parked);
  // A tab may still be waiting to reconnect, for a lock that a closed one held.
  const isAtRest = () =>
    world.seats.slice(0, 2).every(({ isLive }) => isLive) &&
    world.seats.every(({ tab }) => {
      const { entries, behind, files } = tab.facts();
      return (
        stillGoing(entries).length + behind.length + files.filter(({ accepted }) => accepted).length === 0
      );
    });
  async function heal() {
    await world.heal(isAtRest);
    expect(isAtRest(), 'a sound network leaves nothing to send or fetch').toBe(true);
  }

  for (const step of steps) await world.take(step);
  await heal();
  if (world.restores.hasGoneBack()) {
    for (const tab of [0, 1]) await world.take({ kind: 'reconnect', tab });
    await world.take({ kind: 'flow' });
    for (const tab of [0, 1]) await world.take({ kind: 'answer offer', tab });
    await heal();
  }
  await world.bringAllBack();
  await heal();
  for (const { tab } of world.seats)
    expect(
      tab.entries().filter(({ parked }) => parked?.binned),
      'a change waits for a record that is back',
    ).toEqual([]);

  // Each insists on what is in conflict, and gives up what is refused.
  for (let round = 0; world.seats.some(parkedAt); round++) {
    for (const [tab, seat] of world.seats.entries()) {
      const insists = round < 5 && parkedAt(seat)?.parked.kind === 'conflict';
      await world.take({ kind: 'decide', tab, entry: 0, choice: insists ? 'yours' : 'discard' });
      await world.take({ kind: 'flow' });
    }
    if (!isAtRest()) await heal();
  }
  await world.bringAllBack();
  await heal();
  await world.restores.expectAllSettled(world.seats);
  // The server's push for the files that have just come.
  world.announce();
  await heal();

  expect(world.seats.slice(0, 2).map(world.pillOf)).toEqual(['synced', 'synced']);
  await world.expectScreensToAgree();
  await world.expectFilesToHaveArrived();
}

/** Plays so many scripts, and returns those of the things `worth` testing that happened too seldom. */
async function simulate(drawn: typeof scripts, runs: number, worth: readonly string[]) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  // The back-off's jitter.
  vi.spyOn(Math, 'random').mockReturnValue(0.5);
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const counts: Record<string, number> = {};
  const count = (what: string) => void (counts[what] = (counts[what] ?? 0) + 1);

  await fc.assert(
    fc.asyncProperty(drawn, async (steps) => {
      const server = await startServer({ requestsPerMinute: 1e9 });
      const world = await openWorld(server, count);
      try {
        await play(world, steps);
      } finally {
        await world.close();
        await server.close();
      }
    }),
    { numRuns: runs, seed },
  );
  return worth.filter((what) => !(counts[what] >= runs / 20));
}

const options = { timeout: 120_000 + numRuns * 5000 };

test(
  'whatever the network and the office do, work on records is applied once or parked, over nothing unseen, with every file whole',
  options,
  async () => expect(await simulate(scripts, numRuns, worthTesting)).toEqual([]),
);

test(
  'all that a restore takes is offered to its author, nothing goes by itself, and what they choose arrives once',
  options,
  async () => {
    const worth = ['applied again', 'a file sent again', 'not sent again', 'lost twice'];
    expect(await simulate(restoreScripts, Math.ceil(numRuns / 5), worth)).toEqual([]);
  },
);
