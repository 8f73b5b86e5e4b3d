import type { Tone } from '../fields/choice';
import type { Among } from '../fields/kind';
import type { Text } from '../language';

export interface State {
  id: string;
  label: Text;
  tone?: Tone;
  /** A record in it cannot be edited, assigned or deleted. It still takes comments, and steps that lead on. */
  locked?: boolean;
  /** The work is over. Any other state counts as open. */
  closed?: boolean;
}

export interface Step {
  /** Its permission is `record:{key}:{id}`. */
  id: string;
  /** The word on its button. */
  label: Text;
  from: readonly string[];
  to: string;
  /** The fields that must be filled in first. */
  requires?: readonly string[];
  /** It sends the work back, and whoever takes it must say why. */
  needsReason?: boolean;
  /** It vouches for the record as its taker saw it, so it is a conflict if that has changed since. */
  approves?: boolean;
  /** The record's author may not take it. */
  notAuthor?: boolean;
}

export interface Workflow {
  /** A new record is in the first. */
  states: readonly State[];
  steps: readonly Step[];
  /** Whom a record can be assigned to. Everyone, if not given. */
  assignAmong?: Among;
}

export const defaultWorkflow = {
  states: [
    { id: 'open', label: { en: 'Open', zh: '待处理' }, tone: 'primary' },
    { id: 'done', label: { en: 'Done', zh: '已完成' }, tone: 'warning' },
    { id: 'approved', label: { en: 'Approved', zh: '已批准' }, tone: 'success', locked: true, closed: true },
  ],
  steps: [
    { id: 'finish', label: { en: 'Mark as done', zh: '标记完成' }, from: ['open'], to: 'done' },
    { id: 'approve', label: { en: 'Approve', zh: '批准' }, from: ['done'], to: 'approved', approves: true },
    { id: 'return', label: { en: 'Return', zh: '退回' }, from: ['done'], to: 'open', needsReason: true },
  ],
} as const satisfies Workflow;

export const stateOf = (workflow: Workflow | undefined, id: unknown) =>
  workflow?.states.find((state) => state.id === id);

export const stepsFrom = (workflow: Workflow | undefined, stateId: unknown) =>
  workflow?.steps.filter(({ from }) => from.includes(stateId as string)) ?? [];
