import { readingsOf } from '#contract/text/pinyin';
import { changedFields, type Confirmed, descendantsOf, type Entry, formOf } from './outbox/entry';
import { timeOf } from './outbox/made-at';

export interface Identified {
  id: string;
}

/** A row as the screen shows it. */
export type Marked<Row> = Row & {
  /** The unsent change that best explains the row: a parked one, or else the latest. */
  pending?: Entry | undefined;
  /** The row as the server last sent it, if changes lie over it. */
  saved?: Row | undefined;
};

export interface LocalChanges {
  entries: readonly Entry[];
  confirmed: readonly Confirmed[];
}

const isConfirmed = (change: Entry): change is Confirmed => 'confirmation' in change;

/** The changes to a resource: those confirmed, then those still unsent. */
export const changesTo = (resource: string, { entries, confirmed }: LocalChanges) =>
  [...confirmed, ...entries].filter((change) => change.resource === resource);

/** Those of some changes that a read lacks, if it had `seen` so many confirmed when it began. */
export const unseenOf = (changes: readonly Entry[], seen: number) =>
  changes.filter((change) => !isConfirmed(change) || change.confirmation > seen);

export const changesAfter = (seen: number, resource: string, local: LocalChanges) =>
  unseenOf(changesTo(resource, local), seen);

/** The ids of the records that some changes add, alter or delete. */
export const touchedBy = (changes: readonly Entry[]) =>
  new Set(changes.flatMap((change) => [change.recordId, ...descendantsOf(change)]));

/** The pinyin that the server sent with a row is not that of a name which has been changed since. */
function readingsLeft(row: object, changed: object) {
  const readings = Object.entries(readingsOf(row));
  const holding = readings.filter(
    ([field]) => !(field in changed) || Reflect.get(changed, field) === Reflect.get(row, field),
  );
  return holding.length < readings.length && { pinyin: Object.fromEntries(holding) };
}

function newRow(change: Entry): Marked<Identified> {
  const time = new Date(timeOf(change)).toISOString();
  const made = { ...change.context, ...formOf(change), createTime: time, updateTime: time };
  return { ...made, id: change.recordId, saved: undefined };
}

/** Each step of a long queue lays all its changes again. Few of them, or of their rows, are other than last time. */
const lastLaid = new WeakMap<Entry, { under: object | undefined; shown: Marked<Identified> }>();

/** A row with one change on it. Without a row, the change makes one. */
function lay<Row extends Identified>(under: Marked<Row> | undefined, change: Entry) {
  const last = lastLaid.get(change);
  if (last && last.under === under) return last.shown as Marked<Row>;

  const row = under ?? newRow(change);
  // A create whose reply was lost may be in the rows already, with a colleague's later edits.
  const fields = under && change.action === 'update' ? changedFields(change) : {};
  const shown = {
    ...row,
    ...fields,
    ...readingsLeft(row, fields),
    pending: isConfirmed(change) || row.pending?.parked ? row.pending : change,
    saved: 'saved' in row ? row.saved : row,
  };
  lastLaid.set(change, { under, shown });
  return shown as Marked<Row>;
}

/**
 * Lays changes over the server's rows, which stay untouched. A row waiting to be deleted stays, marked.
 * An edit of a row that is not there is left out, unless the rows are a `subset` that an edit can join.
 */
export function overlay<Row extends Identified>(
  rows: readonly Row[],
  changes: readonly Entry[],
  { subset = false } = {},
): readonly Marked<Row>[] {
  if (changes.length === 0) return rows;
  const shown = new Map<string, Marked<Row>>(rows.map((row) => [row.id, row]));

  for (const change of changes) {
    const row = shown.get(change.recordId);
    if (change.action === 'delete') {
      for (const id of [change.recordId, ...descendantsOf(change)]) {
        const doomed = shown.get(id);
        if (isConfirmed(change)) shown.delete(id);
        else if (doomed) shown.set(id, lay(doomed, change));
      }
    } else if (row || change.action === 'create' || (subset && !change.sets)) {
      shown.set(change.recordId, lay(row, change));
    }
  }
  return [...shown.values()];
}
