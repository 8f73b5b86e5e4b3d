import type { Entry, Fields } from '@/offline/outbox/entry';
import { listFields } from './design';

/** One thing that can be true of a record: a field's value, an item in or out of a list, or an entry of its timeline. */
export interface Fact {
  id: string;
  /** Also `exists`, `binned`, `assigneeId`, and `state` or `comment` with the text of a step or a comment as `item`. */
  field: string;
  item?: string;
  value: string | boolean | null;
}

/** A fact that a person has asked for, noted apart from the entries that the engine made of it. */
export interface Wish extends Fact {
  /** The rows, and the sides of conflicts, that they had been shown. */
  seen: Fields[];
  /** The version of the type that they had. */
  version: number;
  /** The numbers of the steps in which it was made, taken back, and applied. */
  step: number;
  withdrawnIn?: number;
  appliedIn?: number;
  /** Its turn in the queue: its step, or for a fix the turn of what it fixes. */
  turn: number;
}

/** Every kind of empty is the same, and a list has no order. */
export const plain = (value: unknown) =>
  Array.isArray(value) ? value.toSorted((a, b) => a.localeCompare(b)).join() : (value ?? '') || '';

export const sameSlot = (a: Fact, b: Fact) => a.id === b.id && a.field === b.field && a.item === b.item;

export const isCall = ({ field }: Fact) => ['state', 'comment', 'assigneeId'].includes(field);

export const holds = (values: Fields = {}, { field, item, value }: Fact) =>
  item === undefined ? plain(values[field]) === plain(value) : (values[field] ?? []).includes(item) === value;

/** The facts that turn one set of values into another. */
export const factsBetween = (id: string, before: Fields, after: Fields): Fact[] =>
  Object.keys({ ...before, ...after }).flatMap((field) => {
    if (plain(before[field]) === plain(after[field])) return [];
    if (!listFields.includes(field)) return [{ id, field, value: after[field] }];
    const [had, has] = [before[field] ?? [], after[field] ?? []];
    const moved = [...had, ...has].filter((item) => had.includes(item) !== has.includes(item));
    return moved.map((item) => ({ id, field, item, value: has.includes(item) }));
  });

export type Wishes = ReturnType<typeof createWishes>;

/** What the person at one device has asked for so far. */
export function createWishes(stepNow: () => number) {
  let all: Wish[] = [];
  /** By the time at which an entry was made. */
  const turns = new Map<number, number>();
  const turnOf = (entry?: Pick<Entry, 'madeAt'>) => turns.get(entry?.madeAt) ?? 0;

  return {
    /** In the order in which they are to be applied. */
    all: () => all,

    /** Call once for each change that is queued, with the entry whose place it takes. */
    note(facts: readonly Fact[], seen: Fields, version: number, fixes?: Entry) {
      const turn = fixes ? turnOf(fixes) : stepNow();
      turns.set(Date.now(), turn);
      const wishes = facts.map((fact): Wish => ({ ...fact, seen: [seen], version, step: stepNow(), turn }));
      all = [...all, ...wishes].toSorted((a, b) => a.turn - b.turn);
      return wishes;
    },

    /** An entry stands for what was asked since the one before it in its record's `queue`. */
    of(entry: Entry, queue: readonly Entry[]) {
      const own = all.filter(({ id, appliedIn }) => id === entry.recordId && appliedIn === undefined);
      if (entry.sets || entry.action === 'delete') return own.filter(({ turn }) => turn === turnOf(entry));
      const before = queue.findLast(
        (one) => one.recordId === entry.recordId && one.position < entry.position,
      );
      return own.filter(({ turn }) => turn > turnOf(before) && turn <= turnOf(entry));
    },

    withdraw(wishes: readonly Wish[]) {
      for (const wish of wishes) wish.withdrawnIn ??= stepNow();
    },
  };
}
