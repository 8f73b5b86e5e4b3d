import { useLayoutEffect, useRef } from 'react';
import type { FieldValues, UseFormReturn } from 'react-hook-form';
import { useKeep, useRestored } from '@/ui/kept-state';
import { useUnsaved } from '@/ui/unsaved';

/** By a form's `control`. */
const secretFields = new WeakMap<object, string[]>();

/** Has a lock leave out a field that holds a password or a code. */
export function neverKeep(control: object, field: string) {
  const others = secretFields.get(control) ?? [];
  if (!others.includes(field)) secretFields.set(control, [...others, field]);
}

/**
 * Brings back what was typed into a form when the device was locked, and returns that. Whatever opens the form must
 * be kept too, with `useKeptState`.
 */
export function useKeptForm<Form extends FieldValues>(name: string, form: UseFormReturn<Form>) {
  const kept = useRestored<Partial<Form>>(name);
  const toRestore = useRef(kept);
  // Until the form is ready, not all that watch its values would hear of them. In a hidden tab that can take long.
  const isEarly = kept !== undefined && !form.formState.isReady;
  useUnsaved(isEarly);
  useLayoutEffect(() => {
    if (isEarly || !toRestore.current) return;
    form.reset({ ...form.getValues(), ...toRestore.current }, { keepDefaultValues: true, keepErrors: true });
    toRestore.current = undefined;
  }, [form, isEarly]);

  useKeep(name, () => {
    const secret = secretFields.get(form.control) ?? [];
    const typed = Object.entries(form.getValues()).filter(([field]) => !secret.includes(field));
    return toRestore.current ?? Object.fromEntries(typed);
  });
  return kept;
}
