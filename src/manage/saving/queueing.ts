import type { Conflict } from '#contract/codes';
import { changesNothing, pick, sameRecord } from '@/offline/outbox/chain';
import {
  type Change,
  changedFields,
  type Entry,
  type Fields,
  formOf,
  goesWith,
  isFolded,
  type Parking,
  sameValue,
} from '@/offline/outbox/entry';
import { type Choices, rebase } from '@/offline/outbox/resolve';
import type { Syncer } from '@/offline/syncer';
import { type Collection, type Draft, draftFrom, formFrom } from '../collection';
import { deleting, saving } from './changes';

// What forms, lists and the sync panel put in the outbox. Each function takes the syncer of the tab.

export type Outcome =
  | { kind: 'saved' }
  | { kind: 'queued' }
  /** `entry` is there if the change is still in the outbox. */
  | { kind: 'parked'; parked: Parking; entry?: Entry };

const saved: Outcome = { kind: 'saved' };

/** The outcome of asking for what a record already shows, which may itself be unsent. */
function standingOf(syncer: Syncer, change: Change): Outcome {
  const entry = syncer.replica.store.getState().entries.find((one) => sameRecord(one, change));
  if (!entry) return saved;
  return entry.parked && !entry.sets ? { kind: 'parked', parked: entry.parked, entry } : { kind: 'queued' };
}

/** The keys of changes whose forms have been stored as saved, and so may not be there to take them back. */
const formless = new Set<string>();

/** Whether changes to these records have been queued since that time. If the server refuses one, it is now parked. */
export function leaveInOutbox(syncer: Syncer, recordIds: readonly string[], since: number) {
  const { entries, confirmed } = syncer.replica.store.getState();
  const queued = [...entries.filter(({ parked }) => !parked), ...confirmed].filter(
    ({ recordId, madeAt }) => madeAt >= since && recordIds.includes(recordId),
  );
  for (const { key } of queued) formless.add(key);
  return queued.length > 0;
}

/** Takes a change that was turned down at once out of the outbox, unless other work would go with it. */
async function takeBack(syncer: Syncer, outcome: Outcome): Promise<Outcome> {
  if (outcome.kind !== 'parked' || !outcome.entry || isFolded(outcome.entry)) return outcome;
  const { entry } = outcome;
  if (formless.has(entry.key)) return outcome;
  if (syncer.replica.store.getState().entries.some((later) => goesWith(entry, later))) return outcome;
  // Another tab may just have folded a change into it.
  return (await syncer.discard(entry, { toForm: true }))
    ? { kind: 'parked', parked: outcome.parked }
    : { kind: 'queued' };
}

/**
 * Saves a fix whose entry has been dealt with meanwhile, in another tab say. If the record is there by
 * now, the fix is an edit of it, of only those fields that are not already as the form has them.
 */
async function queueLateFix<Form extends Fields>(
  syncer: Syncer,
  collection: Collection<Form>,
  { fixes, ...draft }: Draft<Form> & { fixes: Entry },
): Promise<Outcome> {
  const [row] = await syncer.lists.find(collection.resource, { ids: new Set([draft.id]) });
  if (!row) return queueSave(syncer, collection, draft);

  const [present, start, shown] = [formFrom(collection, row), draft.base ?? formOf(fixes), formOf(fixes)];
  const isMeant = (field: string) =>
    !sameValue(draft.values[field], start[field]) || (draft.base && field in changedFields(fixes));
  const altered = Object.keys(present).filter(
    (field) => isMeant(field) && !sameValue(draft.values[field], present[field]),
  );
  // Where the record has taken the value that the form opened with, that value is one its author has seen.
  const unseen = altered.filter((field) => !sameValue(present[field], shown[field]));
  const values = { ...present, ...pick(draft.values, altered) };
  return queueSave(syncer, collection, { ...draft, values, base: { ...present, ...pick(start, unseen) } });
}

/** Adds or edits one record, for a form that stays open if the server turns that down. */
export async function queueSave<Form extends Fields>(
  syncer: Syncer,
  collection: Collection<Form>,
  draft: Draft<Form>,
): Promise<Outcome> {
  const { fixes } = draft;
  const change = saving(collection, draft);
  const isEmpty = changesNothing(change);
  if (!fixes) {
    if (isEmpty) return standingOf(syncer, change);
    const [verdict = saved] = await syncer.submit([change]);
    return takeBack(syncer, verdict);
  }
  const verdict = isEmpty
    ? (await syncer.discard(fixes)) && saved
    : (await syncer.submit([change], fixes))[0];
  return verdict || queueLateFix(syncer, collection, { ...draft, fixes });
}

/** One outcome for each change. A refusal is the caller's to report; a conflict stays, for its author to decide. */
export async function queueAll(syncer: Syncer, changes: readonly Change[]) {
  const sent = changes.filter((change) => !changesNothing(change));
  const verdicts = await syncer.submit(sent);
  const outcomes = new Map<Change | undefined, Outcome>();
  for (const [at, verdict] of verdicts.entries()) {
    const isRefused = verdict.kind === 'parked' && verdict.parked.kind === 'refused';
    outcomes.set(sent[at], isRefused ? await takeBack(syncer, verdict) : verdict);
  }
  return changes.map((change) => outcomes.get(change) ?? standingOf(syncer, change));
}

/** An edit of each record. One that shows those values already is left alone, so a colleague's unseen change to it stands. */
export const queueEach = <Form extends Fields>(
  syncer: Syncer,
  collection: Collection<Form>,
  drafts: readonly Draft<Form>[],
  edit: (values: Form) => Fields,
) =>
  queueAll(
    syncer,
    drafts.map((draft) =>
      saving(collection, { ...draft, values: { ...draft.values, ...edit(draft.values) } }),
    ),
  );

/** An entry, and the conflict for which it is parked. */
export interface Conflicted {
  entry: Entry;
  conflict: Conflict;
}

/** Sends an edit again, with the side chosen for each clashing field. */
export async function settleEdit(
  syncer: Syncer,
  collection: Collection,
  { entry, conflict }: Conflicted,
  choices: Choices,
) {
  const { form, base } = rebase({ form: formOf(entry), base: entry.body.base ?? {} }, conflict, choices);
  const change = saving(collection, { ...draftFrom(entry), values: form, base });
  await (changesNothing(change) ? syncer.discard(entry) : syncer.submit([change], entry));
}

/** Deletes a record as the conflict has shown it to be now. */
export async function deleteAnyway(syncer: Syncer, collection: Collection, { entry, conflict }: Conflicted) {
  const asItIsNow = { ...draftFrom(entry), values: formFrom(collection, conflict.current) };
  const descendants = conflict.current.descendants as string[] | undefined;
  await syncer.submit([deleting(collection, asItIsNow, descendants)], entry);
}

/** Sends a step or an assignment again, for the record as the conflict has shown it to be now. */
export async function repeatCall(syncer: Syncer, { entry, conflict }: Conflicted) {
  const { resource, recordId, action, method, path, body, sets, context, label, text, needs, language } =
    entry;
  const base = { ...body.base, ...pick(conflict.current, conflict.conflicts) };
  const call = { resource, recordId, action, method, path, sets, context, label, text, needs, language };
  await syncer.submit([{ ...call, body: { ...body, base } }], entry);
}
