import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { departmentApi } from '#contract/departments';
import { userApi } from '#contract/users';
import { type Entry, trackBlockers } from '@/offline/entry';
import { byId } from '../support/device';
import { scene } from '../support/server-scene';
import { steps } from './simulation/steps';
import { openWorld, resources } from './simulation/world';

const numRuns = Number(process.env.OUTPOST_SIMULATION_RUNS || 200);
const seed = Number(process.env.OUTPOST_SIMULATION_SEED || 1);

/** The entries that are neither parked nor behind a parked one. */
function stillGoing(entries: readonly Entry[]) {
  const visit = trackBlockers();
  return entries.filter((entry) => !visit(entry) && !entry.parked);
}

test(
  'whatever the network does, a change is applied once or parked, overwrites nothing unseen, and all screens agree',
  { timeout: 120_000 + numRuns * 3000 },
  async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
    // The back-off's jitter.
    vi.spyOn(Math, 'random').mockReturnValue(0.5);
    const { server, roles } = await scene({ requestsPerMinute: 1e9 });
    onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
    const perms = [userApi, departmentApi].flatMap(({ sync, create, update, remove }) =>
      [sync, create, update, remove].map(({ access }) => access),
    );
    const accounts = [
      await server.addUser({ username: 'ann', perms }),
      await server.addUser({ username: 'bo', perms }),
    ];

    await fc.assert(
      fc.asyncProperty(steps, async (script) => {
        const world = await openWorld(server, accounts, roles.staff);
        const entries = () => world.seats.flatMap(({ tab }) => tab.entries());
        const isAtRest = () =>
          world.seats.every(
            ({ tab }) => stillGoing(tab.entries()).length + tab.pullState.getState().behind.length === 0,
          );

        async function expectLedgerToHold() {
          await world.heal(isAtRest);
          expect(isAtRest(), 'a sound network leaves nothing to send or fetch').toBe(true);
          const expected = await world.ledger.audit(entries().map(({ madeAt }) => madeAt));
          expect(await world.formsOnServer()).toEqual(expected);
        }

        try {
          for (const step of script) await world.take(step);
          await expectLedgerToHold();

          while (entries().length > 0) {
            for (const { tab, editor } of world.seats) {
              const parked = tab.entries().find((entry) => entry.parked);
              if (parked) await editor.discard(parked);
              await world.take({ kind: 'flow' });
            }
            if (!isAtRest()) await world.heal(isAtRest);
          }
          await expectLedgerToHold();

          for (const resource of resources) {
            const rows = await world.rowsOnServer(resource);
            for (const { tab } of world.seats) expect(byId(tab.shown(resource))).toEqual(rows);
          }
        } finally {
          await world.close();
        }
      }),
      { numRuns, seed },
    );
  },
);
