import type { ActionOptions } from '@/actions/action';
import { actionOn } from '@/actions/action-text';
import { runAction } from '@/actions/run-action';
import { client } from '@/api/client';
import { ApiError } from '@/api/errors';
import { serverHas } from '@/api/features';
import { syncer } from '@/offline/device';
import { type Change, changedFields, type Fields, formOf } from '@/offline/outbox/entry';
import { parkingFor } from '@/offline/outbox/failures';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import type { Collection, Draft } from '../collection';
import { manageMessages } from '../messages';
import { deleting, saving } from './changes';
import { type Outcome, queueAll, queueSave } from './queueing';

/** Past the outbox. Rejects if there is no answer. */
async function sendNow(change: Change, body: unknown, options?: ActionOptions): Promise<Outcome> {
  try {
    await client.send({ method: change.method, path: change.path, body }, options);
  } catch (error) {
    if (error instanceof ApiError) return { kind: 'parked', parked: parkingFor(error) };
    throw error;
  }
  void syncer().refresh([change.resource]);
  void reloadAfter(change);
  return { kind: 'saved' };
}

export const isQueued = ({ onlineOnly }: { onlineOnly?: unknown }) =>
  serverHas('queued-writes') && onlineOnly !== 'all';

export async function save<Form extends Fields>(
  collection: Collection<Form>,
  draft: Draft<Form>,
  options?: ActionOptions,
): Promise<Outcome> {
  const change = saving(collection, draft);
  if (!serverHas('queued-writes')) {
    return sendNow(change, { ...draft.context, ...formOf(change), id: draft.base && draft.id }, options);
  }
  const { onlineOnly = [] } = collection;
  const changed = changedFields(change);
  if (onlineOnly === 'all' || (draft.base && onlineOnly.some((field) => field in changed)))
    return sendNow(change, change.body, options);
  return queueSave(syncer(), collection, draft);
}

export interface Doomed<Form extends Fields> {
  draft: Draft<Form>;
  descendants: string[] | undefined;
}

/**
 * A call for each record, so that one refusal does not stop the rest. One that gets no answer does: it has no
 * outcome here, since `runAction` tells of it, and those after it are not tried.
 */
export async function remove<Form extends Fields>(
  collection: Collection<Form>,
  records: readonly Doomed<Form>[],
): Promise<(Outcome | undefined)[]> {
  const changes = records.map(({ draft, descendants }) => deleting(collection, draft, descendants));
  if (isQueued(collection)) return queueAll(syncer(), changes);

  const outcomes: (Outcome | undefined)[] = [];
  const notTried: Outcome = {
    kind: 'parked',
    parked: { kind: 'failing', message: manageMessages.t('notTried') },
  };
  for (const change of changes) {
    const send = (options: ActionOptions) =>
      sendNow(change, serverHas('queued-writes') ? change.body : undefined, options);
    const name = actionOn(collection.messages.t('delete'), change.label);
    outcomes.push(outcomes.includes(undefined) ? notTried : await runAction(name, send));
  }
  return outcomes;
}
