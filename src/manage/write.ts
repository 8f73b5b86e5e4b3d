import { client } from '@/api/client';
import { ApiError } from '@/api/errors';
import { serverHas } from '@/api/features';
import { syncer } from '@/offline/device';
import { parkingFor } from '@/offline/drain';
import { type Change, changedFields, type Entry, type Fields, formOf, type Parking } from '@/offline/entry';
import { reloadAfter } from '@/session/freshness';
import { deleting, saving } from './changes';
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

export const isQueued = ({ onlineOnly }: { onlineOnly?: unknown }) =>
  serverHas('queued-writes') && onlineOnly !== 'all';

export async function save<Form extends Fields>(
  collection: Collection<Form>,
  draft: Draft<Form>,
): Promise<Outcome> {
  const change = saving(collection, draft);
  if (!serverHas('queued-writes')) {
    return sendNow(change, { ...draft.context, ...formOf(change), id: draft.base && draft.id });
  }
  const { onlineOnly = [] } = collection;
  const changed = changedFields(change);
  if (onlineOnly === 'all' || (draft.base && onlineOnly.some((field) => field in changed)))
    return sendNow(change, change.body);

  const [verdict = { kind: 'queued' }] = await syncer().submit([change], draft.fixes);
  if (verdict.kind !== 'parked' || draft.fixes) return verdict;
  // The open form holds a change that was refused at once, so the outbox lets go of it.
  await syncer().discard(verdict.entry);
  return { kind: 'parked', parked: verdict.parked };
}

/** One outcome for each change. A refusal is the caller's to report; a conflict stays, for its author to decide. */
async function queueAll(changes: readonly Change[]): Promise<Outcome[]> {
  const verdicts = await syncer().submit(changes);
  for (const verdict of verdicts) {
    if (verdict.kind === 'parked' && verdict.parked.kind === 'refused') await syncer().discard(verdict.entry);
  }
  return verdicts;
}

export const saveAll = <Form extends Fields>(collection: Collection<Form>, drafts: readonly Draft<Form>[]) =>
  queueAll(drafts.map((draft) => saving(collection, draft)));

export interface Doomed<Form extends Fields> {
  draft: Draft<Form>;
  descendants: string[] | undefined;
}

/** A call for each record, so that one refusal does not stop the rest. */
export async function remove<Form extends Fields>(
  collection: Collection<Form>,
  records: readonly Doomed<Form>[],
) {
  const changes = records.map(({ draft, descendants }) => deleting(collection, draft, descendants));
  if (isQueued(collection)) return queueAll(changes);
  const outcomes: Outcome[] = [];
  for (const change of changes)
    outcomes.push(await sendNow(change, serverHas('queued-writes') ? change.body : undefined));
  return outcomes;
}
