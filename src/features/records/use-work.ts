import { useCallback } from 'react';
import { compareText } from '#contract/fold';
import type { Page } from '#contract/lists';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { stepsFrom } from '#contract/records/workflow';
import { useOwnAnswer } from '@/offline/list-hooks';
import type { Lists } from '@/offline/lists/lists';
import type { Marked } from '@/offline/overlay';
import { asItStands, readOpenWork, type Work } from '@/records/open-work';
import { useMe } from '@/session/session';
import { useRecordRights } from './use-record-rights';

/** In the order in which Home shows them. */
export const piles = ['returned', 'assigned', 'approving'] as const;
export type Pile = (typeof piles)[number];

export type PilePages = Partial<Record<Pile, Page<Marked<RecordRow>>>>;

type Rights = ReturnType<typeof useRecordRights>;

/** Which of the user's piles an open record is in, if any. Work that awaits approval has left its worker's. */
function pileOf({ workflow }: RecordType, rights: Rights, userId: string, work: Work): Pile | undefined {
  const approvals = stepsFrom(workflow, work.state).filter(({ approves }) => approves);
  if (approvals.some((step) => rights.offers(step, work) && !rights.whyNotStep(step, work)))
    return 'approving';
  if (approvals.length > 0 || (work.assigneeId ?? work.createBy) !== userId) return undefined;
  if (workflow?.steps.find(({ id }) => id === work.step)?.needsReason) return 'returned';
  return work.assigneeId ? 'assigned' : undefined;
}

/** For each of the user's piles, how many of a type's records it has, and those that have waited longest. */
export function usePiles(type: RecordType, sizes: Record<Pile, number>) {
  const me = useMe();
  const rights = useRecordRights(type);
  const ask = useCallback(
    async (lists: Lists, signal: AbortSignal): Promise<PilePages | undefined> => {
      const open = await readOpenWork(type, me, signal);
      if (!open) return undefined;
      const inOrder = open.shown.toSorted((a, b) => compareText(a.since, b.since));
      const pileOfEach = inOrder.map((work) => pileOf(type, rights, me.userId, work));
      const sorted = piles.map((pile) => {
        const all = inOrder.filter((_, at) => pileOfEach[at] === pile);
        return { pile, total: all.length, first: all.slice(0, sizes[pile]).map(({ id }) => id) };
      });
      const ids = new Set(sorted.flatMap(({ first }) => first));
      const rows = (await lists.find<RecordRow>(type.resource, { ids, signal })).map(asItStands);
      return Object.fromEntries(
        sorted.map(({ pile, total, first }) => [
          pile,
          { total, list: rows.filter(({ id }) => first.includes(id)) },
        ]),
      );
    },
    [type, me, rights, sizes],
  );
  return useOwnAnswer(type.resource, ask);
}
