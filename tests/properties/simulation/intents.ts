import type { Conflict } from '#contract/codes';
import type { Entry, Fields } from '@/offline/outbox/entry';

/** What a person meant, noted apart from the entries that the engine made of it. */
export interface Intent {
  action: 'create' | 'update' | 'delete';
  id: string;
  /** The values that they asked for. */
  set: Fields;
  /** Values that may be applied for them, though they did not ask. */
  allowed: Fields;
  /** Of `set`, the fields in which they later let a colleague's value stand. */
  yielded: Set<string>;
  /** The server's versions of the record that they had seen, and so may overwrite. */
  seen: Fields[];
  /** The records that they saw inside a deleted one. */
  below: string[];
  /** Made in a form that was opened some steps before. */
  isStale: boolean;
  /** By the device's clock, as in its entry. */
  madeAt: number;
  /** The numbers of the steps in which it was made, and taken back. */
  step: number;
  withdrawnIn?: number;
}

export type Intents = ReturnType<typeof createIntents>;

/** What the person at one device has meant so far. */
export function createIntents(stepNow: () => number) {
  const all: Intent[] = [];
  const about = (id: string) => all.filter((intent) => intent.id === id);
  const withdraw = (intent: Intent) => void (intent.withdrawnIn ??= stepNow());

  /** A change on top of unsent ones rests on what their author had seen, too. */
  function note({ action, id, set = {}, below = [], known = {}, shown, isPending = false }) {
    const seen = [known, shown ?? {}, ...((isPending && about(id).at(-1)?.seen) || [])];
    const times = { madeAt: Date.now(), step: stepNow(), isStale: Boolean(shown) };
    const intent: Intent = { action, id, set, below, seen, allowed: {}, yielded: new Set(), ...times };
    all.push(intent);
    return intent;
  }

  return {
    all,
    about,
    note,
    withdraw,

    allow(intent: Intent, values: Fields, base: Fields = {}) {
      intent.allowed = values;
      intent.seen.push(base);
    },

    /** An entry stands for what was meant since the one before it in its record's `queue`. A create takes the later ones along. */
    withdrawEntry(entry: Entry, queue: readonly Entry[]) {
      const intents = about(entry.recordId);
      const placeOf = (one?: Entry) => intents.findLastIndex(({ madeAt }) => madeAt === one?.madeAt) + 1;
      const before =
        entry.displaced ??
        queue.findLast((one) => one.recordId === entry.recordId && one.position < entry.position);
      const isLast = queue.findLast(({ recordId }) => recordId === entry.recordId) === entry;
      const end = isLast || entry.action === 'create' ? undefined : placeOf(entry);
      for (const intent of intents.slice(placeOf(before), end)) withdraw(intent);
    },

    /** The person has been shown a conflict, and has chosen. */
    settle(id: string, { current, conflicts }: Conflict, side: 'yours' | 'theirs') {
      const shown = Object.fromEntries(conflicts.map((field) => [field, current[field]]));
      for (const intent of about(id)) {
        if (side === 'theirs') for (const field of conflicts) intent.yielded.add(field);
        else intent.seen.push(shown);
        intent.below.push(...(current.descendants ?? []));
      }
      note({ action: 'update', id, isPending: true });
    },
  };
}
