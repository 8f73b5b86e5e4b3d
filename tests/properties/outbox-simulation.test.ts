import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { byId } from '../support/device/device';
import { seed } from '../support/repeats';
import { scene } from '../support/server-scene';
import { stillGoing } from './simulation/devices';
import { kinds } from './simulation/kinds';
import { scripts } from './simulation/steps';
import { openWorld } from './simulation/world';

/** Rows by id. The run keeps signing in, which devices hear of only later. */
const withoutSignIns = (rows) => byId(rows.map(({ lastSignInTime: _late, ...row }) => row));

const numRuns = Number(process.env.OUTPOST_SIMULATION_RUNS || 100);

test(
  'whatever the network does, a change is applied once or parked, overwrites nothing unseen, and all screens agree',
  { timeout: 120_000 + numRuns * 3000 },
  async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
    // The back-off's jitter.
    vi.spyOn(Math, 'random').mockReturnValue(0.5);
    const stage = await scene({ requestsPerMinute: 1e9 });
    onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
    const perms = Object.values(kinds).flatMap(({ api: { sync, create, update, remove, publish, revoke } }) =>
      [sync, create, update, remove, publish, revoke].flatMap((endpoint) => endpoint?.access ?? []),
    );
    const accounts = [
      await stage.server.addUser({ username: 'ann', perms }),
      await stage.server.addUser({ username: 'bo', perms }),
    ];

    await fc.assert(
      fc.asyncProperty(scripts, async ({ resources, steps }) => {
        const world = await openWorld(stage, accounts, resources);
        const outboxes = () => world.seats.slice(0, 2).map(({ tab }) => tab.entries());
        const isAtRest = () =>
          world.seats.every(({ tab }) => stillGoing(tab.entries()).length + tab.facts().behind.length === 0);

        async function expectLedgerToHold() {
          await world.heal(isAtRest);
          expect(isAtRest(), 'a sound network leaves nothing to send or fetch').toBe(true);
          world.ledger.expectAtRest(outboxes());
          expect(await world.impossibleTimes()).toEqual([]);
        }

        try {
          for (const step of steps) await world.take(step);
          await expectLedgerToHold();

          while (outboxes().flat().length > 0) {
            for (const { tab, editor } of world.seats) {
              const parked = tab.entries().find((entry) => entry.parked);
              if (parked) await editor.discard(parked);
              await world.take({ kind: 'flow' });
            }
            if (!isAtRest()) await world.heal(isAtRest);
          }
          await expectLedgerToHold();

          expect(world.seats.slice(0, 2).map(world.pillOf)).toEqual(['synced', 'synced']);
          for (const resource of resources) {
            const rows = withoutSignIns(Object.values(await world.rowsOnServer(resource)));
            for (const { tab } of world.seats) expect(withoutSignIns(tab.shown(resource))).toEqual(rows);
          }
        } finally {
          await world.close();
        }
      }),
      { numRuns, seed },
    );
  },
);
