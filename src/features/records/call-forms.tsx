// The questions that come before a step or an assignment.
import * as z from 'zod/mini';
import { paragraphs } from '#contract/fields';
import type { Values } from '#contract/fields/values';
import { limits } from '#contract/limits';
import { fieldOf } from '#contract/records/list';
import { controlsOf } from '@/fields/kinds';
import { useText } from '@/i18n/messages';
import { LongTextField } from '@/manage/fields';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import type { TypeCollection } from '@/records/type-collection';
import { messages } from './messages';

interface Props<Value> {
  title: string;
  /** Resolves with the server's reason, if it has refused. The form then stays open. */
  onSubmit: (value: Value) => Promise<string | undefined>;
  onClose: () => void;
}

const reasonForm = z.object({ reason: paragraphs(limits.commentChars).check(z.minLength(1)) });

export function ReasonForm({ title, label, onSubmit, onClose }: Props<string> & { label: string }) {
  const t = useText(messages);
  const { form, refuse } = useCheckedForm(reasonForm, { reason: '' });
  async function submit({ reason }: { reason: string }) {
    const refusal = await onSubmit(reason);
    if (refusal) refuse(refusal);
    else onClose();
  }
  return (
    <FormDrawer title={title} form={form} submit={submit} submitLabel={label} onClose={onClose}>
      <LongTextField name="reason" label={t('reason')} required />
    </FormDrawer>
  );
}

const assignmentForm = z.object({ assigneeId: z.nullable(z.string()) });

interface AssignProps extends Props<string | null> {
  collection: TypeCollection;
  assigneeId: string | null;
  names: Record<string, string> | undefined;
}

export function AssignForm({ collection, title, assigneeId, names, onSubmit, onClose }: AssignProps) {
  const t = useText(messages);
  const { type, useReader } = collection;
  const reader = useReader()({ names, distinct: true });
  const { form, refuse } = useCheckedForm<Values>(assignmentForm, { assigneeId });
  const field = fieldOf(type, 'assigneeId');
  const { Input } = controlsOf(field);
  async function submit(values: Values) {
    const refusal = await onSubmit(values.assigneeId as string | null);
    if (refusal) refuse(refusal);
    else onClose();
  }
  return (
    <FormDrawer title={title} form={form} submit={submit} submitLabel={t('assign')} onClose={onClose}>
      <Input field={field} reader={reader} name="assigneeId" label={t('assignee')} hint={t('assignHint')} />
    </FormDrawer>
  );
}
