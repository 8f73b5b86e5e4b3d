import type { Conflict } from '#contract/codes';
import { changesNothing, pick } from '@/offline/chain';
import { type Change, type Entry, type Fields, formOf, type Parking, sameValue } from '@/offline/entry';
import { rowsIn } from '@/offline/replica';
import { type Choices, rebase } from '@/offline/resolve';
import type { Syncer } from '@/offline/syncer';
import { deleting, saving } from './changes';
import { type Collection, type Draft, draftFrom, formFrom } from './collection';

// What forms, lists and the sync panel put in the outbox. Each function takes the syncer of the tab.

export type Outcome =
  | { kind: 'saved' }
  | { kind: 'queued' }
  /** `entry` is there if the change is still in the outbox. */
  | { kind: 'parked'; parked: Parking; entry?: Entry };

const saved: Outcome = { kind: 'saved' };

/** Takes a change that was turned down at once out of the outbox, unless earlier work was folded into it. */
async function takeBack(syncer: Syncer, outcome: Outcome): Promise<Outcome> {
  if (outcome.kind !== 'parked' || !outcome.entry || (outcome.entry.standsFor?.length ?? 0) > 1)
    return outcome;
  // Another tab may just have folded a change into it.
  return (await syncer.discard(outcome.entry))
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
  const row = rowsIn(syncer.replica.store.getState(), collection.resource).find(({ id }) => id === draft.id);
  if (!row) return queueSave(syncer, collection, draft);

  const [present, start] = [formFrom(collection, row), draft.base ?? formOf(fixes)];
  const altered = Object.keys(present).filter(
    (field) => ![start, present].some((form) => sameValue(draft.values[field], form[field])),
  );
  if (altered.length === 0) return row.pending ? { kind: 'queued' } : saved;
  const over = (form: Fields) => ({ ...present, ...pick(form, altered) });
  return queueSave(syncer, collection, { ...draft, values: over(draft.values), base: over(start) });
}

/** Adds or edits one record, for a form that stays open if the server turns that down. */
export async function queueSave<Form extends Fields>(
  syncer: Syncer,
  collection: Collection<Form>,
  draft: Draft<Form>,
): Promise<Outcome> {
  const { fixes } = draft;
  const change = saving(collection, draft);
  if (changesNothing(change)) {
    if (fixes) await syncer.discard(fixes);
    return saved;
  }
  const [verdict] = await syncer.submit([change], fixes);
  if (!fixes) return takeBack(syncer, verdict ?? saved);
  return verdict ?? queueLateFix(syncer, collection, { ...draft, fixes });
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
  return changes.map((change) => outcomes.get(change) ?? saved);
}

/** A record that shows this status already is left alone, so a colleague's unseen change to it stands. */
export const queueStatus = <Form extends Fields>(
  syncer: Syncer,
  collection: Collection<Form>,
  drafts: readonly Draft<Form>[],
  status: 0 | 1,
) =>
  queueAll(
    syncer,
    drafts.map((draft) => saving(collection, { ...draft, values: { ...draft.values, status } })),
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
