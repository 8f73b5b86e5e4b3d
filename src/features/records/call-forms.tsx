import type { FieldValues } from 'react-hook-form';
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
import { useKeptForm } from '@/manage/form/use-kept-form';
import { useSavedOnce } from '@/manage/saving/use-saved-once';
import type { TypeCollection } from '@/records/type-collection';
import { messages } from './messages';

interface Props<Value> {
  title: string;
  recordIds: readonly string[];
  /** Resolves with the server's reason, if it has refused. The form then stays open. */
  onSubmit: (value: Value) => Promise<string | undefined>;
  onClose: () => void;
}

/** Keeps the form over a lock, and returns the function that sends its answer. */
function useAnswer<Form extends FieldValues, Value>(
  { form, refuse }: ReturnType<typeof useCheckedForm<Form>>,
  { recordIds, onSubmit, onClose }: Props<Value>,
) {
  useKeptForm('answer', form);
  const savingOnce = useSavedOnce('answer', onClose);
  return async (value: Value) => {
    const refusal = await savingOnce(recordIds, () => onSubmit(value));
    if (refusal) refuse(refusal);
    else onClose();
  };
}

const reasonForm = z.object({ reason: paragraphs(limits.commentChars).check(z.minLength(1)) });

export function ReasonForm(props: Props<string> & { label: string }) {
  const { title, label, onClose } = props;
  const t = useText(messages);
  const checked = useCheckedForm(reasonForm, { reason: '' });
  const send = useAnswer(checked, props);
  return (
    <FormDrawer
      title={title}
      form={checked.form}
      submit={({ reason }) => send(reason)}
      submitLabel={label}
      onClose={onClose}
    >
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

export function AssignForm(props: AssignProps) {
  const { collection, title, assigneeId, names, onClose } = props;
  const t = useText(messages);
  const { type, useReader } = collection;
  const reader = useReader()({ names, distinct: true });
  const checked = useCheckedForm<Values>(assignmentForm, { assigneeId });
  const field = fieldOf(type, 'assigneeId');
  const { Input } = controlsOf(field);
  const send = useAnswer(checked, props);
  return (
    <FormDrawer
      title={title}
      form={checked.form}
      submit={(values) => send(values.assigneeId as string | null)}
      submitLabel={t('assign')}
      onClose={onClose}
    >
      <Input field={field} reader={reader} name="assigneeId" label={t('assignee')} hint={t('assignHint')} />
    </FormDrawer>
  );
}
