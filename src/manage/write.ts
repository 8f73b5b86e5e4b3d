import { client } from '@/api/client';
import { ApiError } from '@/api/errors';
import { serverHas } from '@/api/features';
import { syncer } from '@/offline/device';
import { parkingFor } from '@/offline/drain';
import { type Change, changedFields, type Entry, type Fields, formOf, type Parking } from '@/offline/entry';
import { reloadAfter } from '@/session/freshness';
import { deleting, pathOf, saving } from './changes';
import type { Collection, Draft } from './collection';

export type Outcome =
  | { kind: 'saved' }
  | { kind: 'queued' }
  /** `entry` is there if the change is still in the outbox. */
  | { kind: 'parked'; parked: Parking; entry?: Entry };

/** Past the outbox: once, with no retry. Rejects if there is no answer. */
async function sendNow(change: Change, body: unknown): Promise<Outcome> {
  try {
    await client.send({ method: change.method, path: change.path, body });
  } catch (error) {
    if (error instanceof ApiError) return { kind: 'parked', parked: parkingFor(error) };
    throw error;
  }
  void syncer().refresh([change.resource]);
  void reloadAfter(change);
  return { kind: 'saved' };
}

export async function save<Form extends Fields>(
  collection: Collection<Form>,
  draft: Draft<Form>,
): Promise<Outcome> {
  const change = saving(collection, draft);
  if (!serverHas('queued-writes')) {
    return sendNow(change, { ...draft.context, ...formOf(change), id: draft.base && draft.id });
  }
  const changed = changedFields(change);
  if (draft.base && collection.onlineOnly?.some((field) => field in changed))
    return sendNow(change, change.body);

  const [verdict = { kind: 'queued' }] = await syncer().submit([change], draft.fixes);
  if (verdict.kind !== 'parked' || draft.fixes) return verdict;
  // The open form holds a change that was refused at once, so the outbox lets go of it.
  await syncer().discard(verdict.entry);
  return { kind: 'parked', parked: verdict.parked };
}

export interface Doomed<Form extends Fields> {
  draft: Draft<Form>;
  descendants: string[] | undefined;
}

/** One outcome for each record. A conflict stays in the outbox, for its author to decide. */
export async function remove<Form extends Fields>(
  collection: Collection<Form>,
  records: readonly Doomed<Form>[],
) {
  const changes = records.map(({ draft, descendants }) => deleting(collection, draft, descendants));
  const [first] = changes;
  if (first && !serverHas('queued-writes')) {
    const ids = changes.map(({ recordId }) => recordId).join(',');
    const outcome = await sendNow(
      { ...first, path: pathOf(collection, collection.api.remove, ids, first.context) },
      undefined,
    );
    return changes.map(() => outcome);
  }
  const verdicts: Outcome[] = await syncer().submit(changes);
  for (const verdict of verdicts) {
    if (verdict.kind === 'parked' && verdict.entry && verdict.parked.kind === 'refused')
      await syncer().discard(verdict.entry);
  }
  return verdicts;
}
