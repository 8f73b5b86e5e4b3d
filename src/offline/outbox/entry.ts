import type { Conflict } from '#contract/codes';
import type { Language } from '#contract/language';
import type { ApiRequest } from '@/api/request';
import type { ClockReading } from '@/api/server-clock';

export type Fields = Record<string, unknown>;

/** One change to one record, as plain data: the worker and later releases send it without a feature's code. */
export interface Change {
  resource: string;
  recordId: string;
  action: 'create' | 'update' | 'delete';
  method: ApiRequest['method'];
  path: string;
  /** The form, with `id` on a create and `base` on an update; only `base` on a delete. */
  body: Fields & { base?: Fields };
  /**
   * For an update that is a call of its own and no form, such as a step or a comment: what it shows in the row until
   * it is synced. Such a change is never folded with others.
   */
  sets?: Fields;
  /** It tells of something that has happened, in the words of its `label`, and is not offered to be undone. */
  isFinal?: true;
  /** Fields of the row that are not in its form, such as the id of an item's dictionary. */
  context: Fields;
  /** The record's name, for people. */
  label: string;
  /** What its author wrote, where no form would show it. */
  text?: string;
  /** Ids of other records that this one refers to. */
  needs: string[];
  /** The language in which a refusal should be worded. */
  language: Language;
}

/** Why an entry waits for its owner. */
export type Parking =
  | { kind: 'refused'; status: number; message: string; fields: Record<string, string>; binned?: true }
  | ({ kind: 'conflict' } & Conflict)
  /** The server keeps failing on this entry while it answers other calls. */
  | { kind: 'failing'; message: string }
  /** Sent so long ago, with no answer, that the server may no longer hold its receipt. */
  | { kind: 'unknown' };

export interface Entry extends Change {
  /** Its place in the queue. */
  position: number;
  /** The idempotency key. */
  key: string;
  /** The keys of the entries that were folded into this one. */
  standsFor?: string[] | undefined;
  /** The edit that this delete was folded over. It comes back if the delete is called off. */
  displaced?: Omit<Entry, 'position'> | undefined;
  owner: string;
  /** All that the device's other users are told of it. */
  ownerName?: string | undefined;
  /** By the device's clock, as is `attemptedAt`. */
  madeAt: number;
  /** The last comparison of that clock with the server's before the change was made. */
  reading?: ClockReading | undefined;
  /** Stored before the first send. From then on the server may have the change. */
  attemptedAt?: number | undefined;
  /** The server's time, as last heard before the first send. */
  attemptedAfter?: number | undefined;
  /** The claim under which it was sent, for as long as no other request has held it. */
  soleClaim?: string | undefined;
  /** Server faults in a row. */
  faults?: number | undefined;
  parked?: Parking | undefined;
}

export interface Confirmed extends Entry {
  /** Its number among the device's confirmed changes. */
  confirmation: number;
}

export const keysOf = ({ key, standsFor = [] }: Entry) => [...standsFor, key];

/** It may hold more than one of its author's changes. */
export const isFolded = ({ standsFor = [] }: Entry) => standsFor.length > 1;

/** It was sent, so the server may have it, and it cannot be called back. */
export const awaitsAnswer = ({ attemptedAt, parked }: Entry) => attemptedAt !== undefined && !parked;

/** For an entry that was sent, and that the server is known not to have. It can be undone again. */
export const asNeverSent = (entry: Entry): Entry => ({
  ...entry,
  attemptedAt: undefined,
  soleClaim: undefined,
});

/** The server keeps receipts for 90 days. Past this age a resend might be applied a second time. */
export const resendWindowMs = 80 * 86_400_000;

/** By the device's clock, it was first sent too long ago to be sent again. */
export const isOverdue = ({ attemptedAt = Date.now() }: Entry) => Date.now() - attemptedAt > resendWindowMs;

/** It awaits an answer, or has been parked for want of one. */
export const mayBeApplied = (entry: Entry) => entry.attemptedAt !== undefined && !wasTurnedDown(entry);

/** The server has answered that it did not apply this, so another change may take its place. */
export const wasTurnedDown = ({ parked }: Entry) => parked !== undefined && parked.kind !== 'unknown';

/** The record is in the bin, so the same change can succeed once it is restored. */
export const isBinned = (parked: Parking | undefined) => parked?.kind === 'refused' && parked.binned === true;

export const sameValue = (a: unknown, b: unknown) => JSON.stringify(a ?? '') === JSON.stringify(b ?? '');

export function formOf({ body }: Change): Fields {
  const { base: _base, exactBase: _exactBase, id: _id, typeVersion: _typeVersion, ...form } = body;
  return form;
}

/** The fields that a change sets: all of a new record's, and of an edit those that its author altered. */
export function changedFields(change: Change): Fields {
  if (change.sets) return change.sets;
  const { base } = change.body;
  return Object.fromEntries(
    Object.entries(formOf(change)).filter(([field, value]) => !base || !sameValue(value, base[field])),
  );
}

/** The records that go with a deleted one. */
export const descendantsOf = ({ body }: Change) => (body.base?.descendants ?? []) as string[];

/**
 * Walks a queue from its head. For each entry, `visit` returns the stuck entry that it has to wait for:
 * an earlier one, stuck or itself waiting, whose record it touches or needs.
 */
export function trackBlockers(isStuck = (entry: Entry) => Boolean(entry.parked)) {
  const stuck = new Map<string, Entry>();
  return function visit(entry: Entry) {
    const blocker =
      stuck.size > 0 ? [entry.recordId, ...entry.needs].map((id) => stuck.get(id)).find(Boolean) : undefined;
    const cause = blocker ?? (isStuck(entry) ? entry : undefined);
    if (cause) stuck.set(entry.recordId, cause);
    return blocker;
  };
}

/** The later entries that touch or need this one's record, directly or through each other. */
export function dependentsOf(target: Entry, entries: readonly Entry[]) {
  const visit = trackBlockers((entry) => entry.key === target.key);
  return entries.filter((entry) => visit(entry));
}

/** Later changes to a new record mean nothing without it, so they go when it is discarded. */
export const goesWith = (discarded: Entry, entry: Entry) =>
  discarded.action === 'create' &&
  entry.resource === discarded.resource &&
  entry.recordId === discarded.recordId &&
  entry.position > discarded.position;
