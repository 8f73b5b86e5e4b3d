// Steps, assignments and comments, as changes for the outbox.
import { v7 as uuid } from 'uuid';
import type { Endpoint } from '#contract/endpoint';
import { emptyOf } from '#contract/fields/values';
import { say } from '#contract/language';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import type { Step } from '#contract/records/workflow';
import { toRequest } from '@/api/request';
import { currentLanguage, defineMessages } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import type { Change } from '@/offline/outbox/entry';

const { t } = defineMessages('record-calls', {
  step: ['{{step}}: {{name}}', '{{step}}：{{name}}'],
  assign: ['Assign {{name}}', '指派 {{name}}'],
  comment: ['Comment on {{name}}', '评论 {{name}}'],
});

type Call = Pick<Change, 'body' | 'sets' | 'text'> & { step?: string };

function change(type: RecordType, row: RecordRow, endpoint: Endpoint, { step = '', ...call }: Call): Change {
  const title = row[type.titleField];
  return {
    resource: type.resource,
    recordId: row.id,
    action: 'update',
    method: endpoint.method,
    path: toRequest<Endpoint>(endpoint, { params: { id: row.id, step } }).path,
    context: {},
    label: [type.numberOf(row), typeof title === 'string' && title].filter(Boolean).join(' '),
    needs: [],
    language: currentLanguage(),
    ...call,
  };
}

/** `by` is the id of the user who takes it, and `now` the time to show meanwhile. An approval also names the values that they saw. */
export function stepChange(
  type: RecordType,
  row: RecordRow,
  step: Step,
  by: string,
  reason = '',
  now = Date.now(),
) {
  const form = type.fields.map((field) => [field.id, row[field.id] ?? emptyOf(field)] as const);
  const base = { ...(step.approves && Object.fromEntries(form)), state: row.state };
  const time = new Date(now).toISOString();
  return change(type, row, type.api.step, {
    step: step.id,
    body: { id: uuid(), ...(reason && { reason }), base },
    sets: { state: step.to, lastStep: { step: step.id, reason, by, time } },
    text: reason,
  });
}

export const assignmentChange = (type: RecordType, row: RecordRow, assigneeId: string | null) =>
  change(type, row, type.api.assign, {
    body: { assigneeId, base: { assigneeId: row.assigneeId } },
    sets: { assigneeId },
  });

export const commentChange = (type: RecordType, row: RecordRow, text: string, id = uuid()) =>
  change(type, row, type.api.comment, { body: { id, text }, sets: {}, text });

/** The id of the step that a change takes, if it is one. */
export const stepIdOf = ({ sets }: Change) => (sets?.lastStep as RecordRow['lastStep'] | undefined)?.step;

export const isAssignment = ({ sets = {} }: Change) => 'assigneeId' in sets;

/** How the sync panel speaks of these changes. */
export function wordingOfCalls({ workflow }: RecordType): NonNullable<Collection['calls']> {
  const stepOf = (entry: Change) => workflow?.steps.find(({ id }) => id === stepIdOf(entry));
  return {
    headline(entry) {
      const [id, name] = [stepIdOf(entry), entry.label];
      if (!id) return t(isAssignment(entry) ? 'assign' : 'comment', { name });
      return t('step', { step: say(stepOf(entry)?.label ?? { en: id }, currentLanguage()), name });
    },
    isPossible(entry, current) {
      const state = current.state ?? entry.body.base?.state;
      return !stepIdOf(entry) || Boolean(stepOf(entry)?.from.includes(state as string));
    },
  };
}
