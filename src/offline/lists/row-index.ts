import type { Fields } from '../outbox/entry';
import { contentOf } from './chunk';
import { isSamePosition, type Position } from './head';
import type { NoteName } from './log';
import { type Follower, followLog } from './read-log';
import { eachInSlices } from './slices';
import type { SnapshotStore } from './snapshot-store';

/** A few facts about some of a snapshot's rows. It is kept up from the chunks, without holding the list. */
export interface RowIndex<Facts> {
  /** How far the snapshot has been read. */
  position?: Position | undefined;
  /** By id, the row that changed longest ago first. */
  byRow: Map<string, Facts>;
}

export interface IndexRules<Facts> {
  /** Nothing for a row that is left out. */
  factsOf: (row: Fields) => Facts | undefined;
  /** Names what else `factsOf` depends on. A stored index with another basis is made anew. */
  basis?: string;
  /** Further rows are left out. */
  mostRows?: number;
  /** Called after each chunk, to take out the rows that are not worth remembering. */
  trim?: (byRow: Map<string, Facts>) => void;
  /** A quick look at a chunk's text, which holds each field name and value as JSON. If false, `factsOf` is skipped. */
  mayHaveAny?: (text: string) => boolean;
}

/** Brings an index up to the end of the snapshot. Resolves with the snapshot's head. */
export function updateIndex<Facts>(
  snapshots: SnapshotStore,
  resource: string,
  index: RowIndex<Facts>,
  rules: IndexRules<Facts>,
  signal: AbortSignal,
) {
  const { factsOf, mostRows = Infinity, mayHaveAny = () => true } = rules;
  const { byRow } = index;
  const follower: Follower = {
    position: index.position,
    clear: () => byRow.clear(),
    async apply(text) {
      const isWorthALook = mayHaveAny(text);
      if (byRow.size === 0 && !isWorthALook) return;
      const { rows, removed } = contentOf(text);
      for (const id of [...rows.map((row) => row.id), ...removed]) byRow.delete(id);
      if (byRow.size >= mostRows || !isWorthALook) return;
      await eachInSlices(rows, (row) => {
        const facts = factsOf({ ...row });
        if (facts && byRow.size < mostRows) byRow.set(row.id, facts);
      });
      rules.trim?.(byRow);
    },
  };
  return followLog(snapshots, resource, follower, signal).finally(() => (index.position = follower.position));
}

interface StoredIndex<Facts> {
  position: Position | undefined;
  basis: string | undefined;
  byRow: [string, Facts][];
}

/**
 * An index that is stored with its list, brought up to date. So each chunk is read for it once, and not by every tab
 * at every start.
 */
export async function readIndex<Facts>(
  snapshots: SnapshotStore,
  resource: string,
  name: NoteName,
  rules: IndexRules<Facts>,
  signal: AbortSignal,
) {
  const found = (await snapshots.read(resource, (log) => log.note(name))) as StoredIndex<Facts> | null;
  const stored = found?.basis === rules.basis ? found : null;
  const index = { position: stored?.position, byRow: new Map(stored?.byRow) };
  const head = await updateIndex(snapshots, resource, index, rules, signal);
  if (head && !isSamePosition(head, stored?.position)) {
    const note: StoredIndex<Facts> = { ...index, basis: rules.basis, byRow: [...index.byRow] };
    // Without it, the next reading only takes longer.
    await snapshots.writeAt(resource, head, (log) => log.putNote(name, note)).catch(() => undefined);
  }
  return { head, byRow: index.byRow };
}
