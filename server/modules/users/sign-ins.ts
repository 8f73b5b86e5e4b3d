import type { FastifyInstance } from 'fastify';
import { v7 as uuid } from 'uuid';
import { second } from '../../clock';
import { type Storage, transactAs, type Tx } from '../../db/transaction';

// A sign-in changes its user's row at once, but does not stamp it. To take a revision it would have to wait its turn
// among all commits, and at a change of shift every device that lists users would sync once for each arrival.
// So sign-ins wait in a table, where they outlast a crash, and are stamped together.

export const announceEveryMs = 30 * second;

/** It is no edit of the user, so their `updateTime` stays. */
export function noteSignIn({ db, now, defer }: Tx, userId: string) {
  defer(db.updateTable('users').set({ hasSignedIn: 1, lastSignInTime: now }).where('id', '=', userId));
  defer(db.insertInto('unannouncedSignIns').values({ id: uuid(), userId }));
}

/** Makes devices fetch the users who have signed in since the last time. It locks no row that a sign-in needs. */
export async function announceSignIns(storage: Storage) {
  if (!(await storage.db.selectFrom('unannouncedSignIns').select('id').limit(1).executeTakeFirst())) return;
  await transactAs(storage, { kind: 'ordinary', locks: ['sign-ins'] }, async ({ db, stamp }) => {
    const signIns = await db.deleteFrom('unannouncedSignIns').returning('userId').execute();
    stamp(
      'users',
      signIns.map(({ userId }) => userId),
    );
  });
}

export function scheduleSignInAnnouncements(app: FastifyInstance, storage: Storage) {
  let running: Promise<void> | undefined;
  function announce() {
    running ??= announceSignIns(storage)
      .catch((error: unknown) => app.log.error(error))
      .finally(() => (running = undefined));
  }
  const timer = setInterval(announce, announceEveryMs).unref();
  app.addHook('preClose', async () => {
    clearInterval(timer);
    await running;
  });
}
