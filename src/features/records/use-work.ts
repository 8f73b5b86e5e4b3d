import { useMemo } from 'react';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { stateOf, stepsFrom } from '#contract/records/workflow';
import { useListPage } from '@/offline/list-hooks';
import type { Listing, ListQuery } from '@/offline/select';
import { useMe } from '@/session/session';
import { useRecordRights } from './use-record-rights';

/** In the order in which Home shows them. */
export const piles = ['returned', 'assigned', 'approving'] as const;
export type Pile = (typeof piles)[number];

type Rights = ReturnType<typeof useRecordRights>;

/** Which of the user's piles a record is in, if any. Work that awaits approval has left its worker's. */
function pileOf({ workflow }: RecordType, rights: Rights, userId: string, row: RecordRow): Pile | undefined {
  if (stateOf(workflow, row.state)?.closed) return undefined;
  const approvals = stepsFrom(workflow, row.state).filter(({ approves }) => approves);
  if (approvals.some((step) => rights.offers(step, row) && !rights.whyNotStep(step, row))) return 'approving';
  if (approvals.length > 0 || (row.assigneeId ?? row.createBy) !== userId) return undefined;
  if (workflow?.steps.find(({ id }) => id === row.lastStep?.step)?.needsReason) return 'returned';
  return row.assigneeId ? 'assigned' : undefined;
}

/** The first of a type's records in one of the user's piles, those that have waited longest first, and their count. */
export function usePile(type: RecordType, pile: Pile, pageSize: number) {
  const { userId } = useMe();
  const rights = useRecordRights(type);
  const listing = useMemo(
    (): Listing<RecordRow, ListQuery<RecordRow>> => ({
      defaultOrder: { field: 'createTime', direction: 'ASC' },
      searched: () => [],
      filter: () => (row) => pileOf(type, rights, userId, row) === pile,
    }),
    [type, rights, userId, pile],
  );
  return useListPage(type.resource, { pageNum: 1, pageSize }, listing);
}
