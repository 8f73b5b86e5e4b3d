import type { DepartmentTotals, Reader, ReaderFilters } from '#contract/notice-readers';
import type { Notice } from '#contract/notices';

type Totals = Pick<DepartmentTotals, 'total' | 'read' | 'acknowledged'>;

/** The groups into which Readers sorts people: the filters that list each, and how many it has. */
export const states = {
  all: { filters: {}, countIn: ({ total }) => total },
  unacknowledged: {
    filters: { isAcknowledged: 0 },
    countIn: ({ total, acknowledged }) => total - acknowledged,
  },
  unopened: { filters: { isRead: 0 }, countIn: ({ total, read }) => total - read },
  opened: { filters: { isRead: 1 }, countIn: ({ read }) => read },
  onlyOpened: {
    filters: { isRead: 1, isAcknowledged: 0 },
    countIn: ({ read, acknowledged }) => read - acknowledged,
  },
  acknowledged: { filters: { isAcknowledged: 1 }, countIn: ({ acknowledged }) => acknowledged },
} satisfies Record<string, { filters: ReaderFilters; countIn: (totals: Totals) => number }>;

export type State = keyof typeof states;

/** Each recipient is in just one of these. */
export const stagesOf = ({ requiresAck }: Notice): State[] =>
  requiresAck ? ['unopened', 'onlyOpened', 'acknowledged'] : ['unopened', 'opened'];

/** Those for whom the notice still waits. */
export const outstandingIn = ({ requiresAck }: Notice): State =>
  requiresAck ? 'unacknowledged' : 'unopened';

export function stageOf({ readTime, ackTime }: Reader, { requiresAck }: Notice) {
  if (!readTime) return 'unopened';
  if (!requiresAck) return 'opened';
  return ackTime ? 'acknowledged' : 'onlyOpened';
}
