import { type FormEvent, useInsertionEffect, useRef, useState } from 'react';
import type { FieldValues, UseFormReturn } from 'react-hook-form';
import { useStore } from 'zustand';
import { type ActionOptions, createAction } from '@/actions/action';
import { actionErrorText, actionMessages } from '@/actions/action-text';
import { announceOutcome } from '@/actions/run-action';
import type { SaveStep } from './before-save';

/** Hands `options` to each call that it makes. What it throws is shown as the form's error. */
export type Submit<Form> = (values: Form, options: ActionOptions) => Promise<unknown>;

interface Submitting<Form extends FieldValues> {
  /** What the form does, for a message that comes after it has closed. */
  name: string;
  form: UseFormReturn<Form>;
  submit: Submit<Form>;
  steps?: Iterable<SaveStep>;
}

/** Submits a form, with progress and a way to cancel. If the answer is lost, it finds out what happened. */
export function useSubmit<Form extends FieldValues>({ name, form, submit, steps = [] }: Submitting<Form>) {
  const [action] = useState(createAction);
  const { busy, progress } = useStore(action.store);
  const isOpen = useRef(false);
  // The one kind of effect that stays in force while its tab is hidden.
  useInsertionEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);

  const typed = () => JSON.stringify(form.getValues());
  const showError = (message: string) => form.setError('root', { message });

  /** The form's values as they were last sent. */
  const sent = useRef('');

  async function submitOnce(values: Form, options: ActionOptions) {
    const { signal, onProgress } = options;
    // Other values must not follow an unanswered try, which may have been applied, or may yet be.
    const earlier = typed() !== sent.current && (await action.settle({ signal, onProgress }));
    sent.current = typed();
    if (earlier === 'done') showError(actionMessages.t('earlierDone'));
    else await submit(values, options);
  }

  const send = () =>
    action.run(async (options) => {
      form.clearErrors('root');
      for (const step of steps) if (!(await step(options))) return;
      await form.handleSubmit((values) =>
        submitOnce(values, options).catch((error: unknown) => showError(actionErrorText(error))),
      )();
    });

  async function save() {
    await send();
    const outcome = await action.findOut();
    if (!outcome) return;
    if (!isOpen.current) announceOutcome(outcome, name);
    else if (outcome === 'notDone') showError(actionMessages.t('notDone'));
    // The repeat is answered with what the server has just told, so the form ends as it would have.
    else if (typed() === sent.current) await send();
    else showError(actionMessages.t('earlierDone'));
  }

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    if (!busy) void save();
  }

  return { busy, progress, onSubmit, cancel: action.cancel };
}
