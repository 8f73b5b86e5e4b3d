import type { Me } from '#contract/account';
import type { RecordRow } from '#contract/records/record-api';
import { type RecordType, statesToApprove } from '#contract/records/record-type';
import { device, snapshots } from '@/offline/device';
import { type IndexRules, readIndex } from '@/offline/lists/row-index';
import { changesAfter, type Marked, touchedBy } from '@/offline/overlay';

// The records that may be waiting for a user are few among many. An index finds them, so that Home need not hold a list.

/** What decides whose work a record is, and how long it has waited. */
export type Work = Marked<
  Pick<RecordRow, 'id' | 'state' | 'createBy' | 'assigneeId' | 'deptId' | 'updateTime'> & {
    /** The id of the last step taken. */
    step: string | undefined;
    since: string;
  }
>;

/** When a record came into its state. */
export const waitingSince = ({ lastStep, createTime }: RecordRow) => lastStep?.time ?? createTime;

/** A row without the changes that the server has turned down, since the work that they were to do is still waiting. */
export const asItStands = (row: Marked<RecordRow>): Marked<RecordRow> =>
  row.pending?.parked && row.saved ? { ...row.saved, pending: row.pending } : row;

function workOf(row: Marked<RecordRow>): Work {
  const { id, state, createBy, assigneeId, deptId, updateTime, lastStep, pending } = row;
  return {
    id,
    state,
    createBy,
    assigneeId,
    deptId,
    updateTime,
    step: lastStep?.step,
    since: waitingSince(row),
    pending,
  };
}

/** The open records that the user made or is assigned, and all in a state from which they hold an approval. */
function rulesOf(type: RecordType, me: Me): IndexRules<Work> {
  const closed = type.workflow?.states.flatMap(({ id, closed: isClosed }) => (isClosed ? id : [])) ?? [];
  const awaiting = statesToApprove(me, type);
  return {
    basis: JSON.stringify([me.userId, closed, awaiting]),
    factsOf(fields) {
      const row = fields as RecordRow;
      if (closed.includes(row.state ?? '')) return undefined;
      const isTheirs = [row.assigneeId, row.createBy].includes(me.userId);
      return isTheirs || awaiting.includes(row.state ?? '') ? workOf(row) : undefined;
    },
  };
}

/**
 * What may be waiting for the user among a type's records: as the server last `saved` them, and as they are `shown`,
 * with unsent changes. Nothing until the device has the list.
 */
export async function readOpenWork(type: RecordType, me: Me, signal: AbortSignal) {
  const { resource } = type;
  const rules = rulesOf(type, me);
  const { head, byRow } = await readIndex(snapshots, resource, 'work', rules, signal);
  if (head?.state !== 'complete') return undefined;
  const state = device.getState();
  const ids = touchedBy(changesAfter(head.seen, resource, state));
  const changed = (await state.lists?.find<RecordRow>(resource, { ids, signal })) ?? [];
  const saved = [...byRow.values()];
  const shown = [
    ...saved.filter(({ id }) => !ids.has(id)),
    ...changed.flatMap((row) => rules.factsOf(asItStands(row)) ?? []),
  ];
  return { saved, shown };
}
