import { type Linked, rootId } from '#contract/tree';
import type { Marked } from '@/offline/overlay';

const savedParentOf = (row: Marked<Linked>) => row.saved?.parentId ?? rootId;

/**
 * An unsent move can close a loop with a colleague's, and rows in a loop would drop out of the tree.
 * The server will refuse that move, so its row shows where the server has it.
 */
export function untangle<Row extends Linked>(rows: readonly Marked<Row>[]): readonly Marked<Row>[] {
  const moved = rows.filter((row) => 'saved' in row && row.parentId !== savedParentOf(row));
  if (moved.length === 0) return rows;

  const parents = new Map(rows.map(({ id, parentId }) => [id, parentId]));
  function isInLoop({ id }: Linked) {
    const above = new Set([parents.get(id)]);
    for (const ancestor of above) if (ancestor) above.add(parents.get(ancestor));
    return above.has(id);
  }
  const culprit = moved.find(isInLoop);
  return culprit
    ? untangle(rows.map((row) => (row === culprit ? { ...row, parentId: savedParentOf(row) } : row)))
    : rows;
}
