import { client } from '@/api/client';
import { ApiError } from '@/api/errors';
import { serverHas } from '@/api/features';
import { backlog } from '@/offline/backlog';
import { outbox } from '@/offline/device';
import { rangeOf } from '@/offline/history/history';

/** Anyone's: whoever is signed in also clears away what is old of the others'. */
const hasHistory = () =>
  outbox.database.transact(['outbox'], 'readonly', async (store) =>
    (
      await Promise.all((['history', 'lost'] as const).map((shelf) => store('outbox').count(rangeOf(shelf))))
    ).some(Boolean),
  );

/** Asks whether the server still has what it accepted from this user. Until it answers, the pill does not say Synced. */
export const lookForLostChanges = (owner: string) =>
  backlog.fetch('history', 'outdated', async () => {
    if (!serverHas('queued-writes') || !(await hasHistory().catch(() => false))) return;
    const { checkHistory } = await import('@/offline/history/check');
    await checkHistory({ outbox, client, owner }).catch((error: unknown) => {
      // A server of release 2.0.0 has no such call.
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    });
  });
