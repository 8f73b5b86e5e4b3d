import { v7 as uuid } from 'uuid';

// The device's copy of a list is its snapshot. It is stored as a log of chunks, each of which says what has become
// of up to 500 records. A later chunk overrules an earlier one. The head says which chunks there are.

export interface Head {
  /** Made anew when the snapshot starts again from nothing. */
  copy: string;
  /** `too-large`: the list has more rows than a device keeps, so it has no chunks. */
  state: 'partial' | 'complete' | 'too-large';
  /** What to send to `/sync` for the changes after the last chunk. */
  cursor: string;
  /** The server's name for the user's view of the list. It is compared with the account's when rights change. */
  scope?: string | undefined;
  /** How many rows the list has on the server. */
  total: number;
  /** How many rows have arrived in all, which tells how far the first download is. */
  received: number;
  /** How many of this device's changes had been confirmed when it last read the list to its end. The rows hold those. */
  seen: number;
  /** When that was, by the device's clock. */
  at: number;

  /** The numbers of the chunks, oldest first. Merging leaves gaps. */
  chunks: readonly number[];
  /** The number of the last chunk appended. */
  last: number;
  /** The number of the last chunk that removed a record. */
  lastRemoval: number;
  /** The number of the last chunk that merging has dealt with. */
  mergedTo: number;
  /** How often merging has rewritten chunks. */
  rewrites: number;
  /** Up to this chunk, merging has forgotten which records were removed. */
  forgottenTo: number;
  /** The rows are still stored as release 2.0.0 left them. */
  isOldFormat?: true | undefined;
}

export const emptyHead = (): Head => ({
  copy: uuid(),
  state: 'partial',
  cursor: '',
  total: 0,
  received: 0,
  seen: 0,
  at: 0,
  chunks: [],
  last: 0,
  lastRemoval: 0,
  mergedTo: 0,
  rewrites: 0,
  forgottenTo: 0,
});

/** Whether a snapshot's first download is still to come, or under way. */
export const isPartial = (head: Head | null | undefined) => !head || head.state === 'partial';

/** How far a reader has got in a log. A head is the position at the end of its own. */
export type Position = Pick<Head, 'copy' | 'last' | 'forgottenTo'>;

/** Whether a snapshot has the same rows at both. */
export const isSamePosition = (a: Position | null | undefined, b: Position | null | undefined) =>
  a?.copy === b?.copy && a?.last === b?.last;

/** Whether the chunks after a position tell all that has happened since. If not, the reader must start again. */
export const canGoOn = (from: Position, head: Head) =>
  from.copy === head.copy && (from.forgottenTo === head.forgottenTo || from.last >= head.forgottenTo);
