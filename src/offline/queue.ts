import { v7 as uuid } from 'uuid';
import { result } from '@/api/database';
import { changesNothing, combine, pick, sameRecord, without } from './chain';
import {
  awaitsAnswer,
  changedFields,
  type Confirmed,
  dependentsOf,
  descendantsOf,
  type Entry,
  goesWith,
  keysOf,
  wasTurnedDown,
} from './entry';
import { confirmationsKey, ticketIn } from './stored-reads';

export const queueStores = ['outbox', 'confirmed', 'keyval'] as const;

export type Unplaced = Omit<Entry, 'position'>;
export type Queue = ReturnType<typeof openQueue>;

/** An entry that takes the place of others. The server has not had it, so it goes under a new key. */
function afresh(restated: Entry, parts: readonly Entry[]): Unplaced {
  const {
    position: _position,
    parked: _parked,
    attemptedAt: _attemptedAt,
    faults: _faults,
    ...rest
  } = restated;
  return { ...rest, key: uuid(), standsFor: parts.flatMap(keysOf) };
}

const fold = (entry: Entry, later: readonly Entry[]) =>
  afresh(
    later.reduce((sum, next) => combine(sum, next), entry),
    [entry, ...later],
  );

/**
 * What to send in place of an entry that the server turned down, if its author need not be asked yet, and which
 * of the `later` changes to its record that takes in. Those may have removed the cause, and a question must be
 * about the author's latest values.
 */
function restate(entry: Entry, later: readonly Entry[]) {
  const { parked, body } = entry;
  // A colleague has set these fields to the very same values, which leaves nothing to choose.
  const agreed = parked?.kind === 'conflict' && parked.conflicts.length === 0 ? parked.agreed : undefined;
  if (agreed && !later.some((next) => agreed.some((field) => field in changedFields(next)))) {
    const base = { ...body.base, ...pick(body, agreed) };
    return { successor: afresh({ ...entry, body: { ...body, base } }, [entry]), folded: [] };
  }
  if (later.length === 0) return undefined;

  const successor = fold(entry, later);
  if (successor.action === 'delete') successor.displaced = fold(entry, later.slice(0, -1));
  return { successor, folded: later };
}

/** The ways in which one user's queue changes, within a transaction on `queueStores`. */
export function openQueue(store: (name: (typeof queueStores)[number]) => IDBObjectStore, owner: string) {
  const outbox = store('outbox');

  const entries = async () => (await result<Entry[]>(outbox.getAll())).filter((one) => one.owner === owner);

  const put = (entry: Unplaced | Entry) => result<number>(outbox.put(entry));

  /** Takes an entry out, and lays it over the reads that began before now. */
  async function confirm(entry: Entry) {
    const { seen } = await ticketIn(store('keyval'));
    outbox.delete(entry.position);
    store('keyval').put(seen + 1, confirmationsKey);
    store('confirmed').put({ ...entry, confirmation: seen + 1 } satisfies Confirmed);
  }

  /** The successor keeps the place, unless it needs a record made since: then it goes last, with what waits for it. */
  async function replace(old: Entry, successor: Unplaced) {
    const all = await entries();
    const needsLater = all.some(
      ({ action, recordId, position }) =>
        action === 'create' && position > old.position && successor.needs.includes(recordId),
    );
    if (!needsLater) return put({ ...successor, position: old.position });

    outbox.delete(old.position);
    const placed = await put(successor);
    for (const { position, ...dependent } of dependentsOf(old, all)) {
      outbox.delete(position);
      await put(dependent);
    }
    return placed;
  }

  /** Takes an entry out as though it had never been made. */
  async function remove(entry: Entry) {
    const later = (await entries()).filter((one) => one.position > entry.position && sameRecord(one, entry));
    const { displaced, position } = entry;
    if (displaced && !changesNothing(displaced)) outbox.put({ ...displaced, position });
    else outbox.delete(position);
    for (const next of without(entry, later)) {
      if (goesWith(entry, next) || changesNothing(next)) outbox.delete(next.position);
      else outbox.put(next);
    }
  }

  /** A record that was added and then deleted has nothing to send, nor have those added inside it. */
  async function cancelOut(deletion: Entry) {
    const inside = new Set(descendantsOf(deletion));
    for (const one of await entries())
      if (one.action === 'create' && inside.has(one.recordId) && !awaitsAnswer(one)) await remove(one);
    await confirm(deletion);
  }

  /** Puts one change in place of an entry that was turned down, and of those `folded` into it. */
  async function supersede(entry: Entry, folded: readonly Entry[], successor: Unplaced) {
    for (const { position } of folded) outbox.delete(position);
    const { position } = folded.at(-1) ?? entry;

    if (successor.action === 'delete') {
      outbox.delete(entry.position);
      // A delete keeps its own place: what was queued before it, such as moving people out, may be what allows it.
      await (entry.action === 'create' ? cancelOut : put)({ ...successor, position });
    } else if (changesNothing(successor)) {
      await confirm(folded.length > 0 ? { ...successor, position: entry.position } : entry);
    } else {
      await replace(entry, successor);
    }
  }

  /** False once no entry that was turned down has anything to be sent in its place. */
  async function restateOne() {
    const all = await entries();
    for (const entry of all.filter(wasTurnedDown)) {
      const chain = all.filter((one) => one.position >= entry.position && sameRecord(one, entry));
      // What follows a delete waits for the answer to it.
      const later = chain.slice(1, chain.findIndex(({ action }) => action === 'delete') + 1 || undefined);
      const restated = restate(entry, later);
      if (!restated) continue;
      await supersede(entry, restated.folded, restated.successor);
      return true;
    }
    return false;
  }

  return {
    entries,
    put,
    confirm,
    replace,
    remove,

    /** The entry as it is stored now; nothing if it has left, or another has taken its place. */
    async find({ position, key }: Entry) {
      const entry = await result<Entry | undefined>(outbox.get(position));
      return entry?.key === key ? entry : undefined;
    },

    /** Folds each entry that was turned down, and the later changes to its record, into one to send afresh. */
    async restateTurnedDown() {
      while (await restateOne());
    },
  };
}
