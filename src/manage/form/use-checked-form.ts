import { zodResolver } from '@hookform/resolvers/zod';
import { type DefaultValues, type FieldValues, type Path, useForm } from 'react-hook-form';
import * as z from 'zod/mini';
import { fieldProblems } from '#contract/problems';
import { actionErrorText } from '@/actions/action-text';
import { ApiError } from '@/api/errors';
import { currentLanguage } from '@/i18n/messages';
import { useUnsaved } from '@/ui/unsaved';

type Schema<Form> = z.ZodMiniType<Form> | ((typed: Form) => z.ZodMiniType<Form>);

/**
 * The same check, with one problem for each field, in the reader's language and in the server's words. A problem
 * inside a value, such as a list's element, goes to that value's control, and one of no field to the whole form.
 */
const inWords = <Form>(schema: Schema<Form>) =>
  z.transform((typed: Form, { issues }) => {
    const checked = typeof schema === 'function' ? schema(typed) : schema;
    const { data, error } = checked.safeParse(typed, { reportInput: true });
    for (const [field, message] of Object.entries(fieldProblems(error?.issues ?? [], currentLanguage())))
      issues.push({ code: 'custom', path: [field || 'root'], message, input: typed });
    return data ?? typed;
  });

/**
 * A form checked by the schema that the server uses, which can also show the server's own objections.
 * `schema` may be a function of what was typed.
 */
export function useCheckedForm<Form extends FieldValues>(schema: Schema<Form>, values: Form) {
  const form = useForm<Form>({
    defaultValues: values as DefaultValues<Form>,
    resolver: zodResolver(inWords(schema)),
  });
  useUnsaved(form.formState.isDirty);

  /** Puts each message beside its field. With none to put there, `message` stands for the whole form. */
  function refuse(message: string, fields: Record<string, string> = {}) {
    const known = Object.entries(fields).filter(([field]) => field in values);
    for (const [at, [field, text]] of known.entries())
      form.setError(field as Path<Form>, { message: text }, { shouldFocus: at === 0 });
    if (known.length === 0) form.setError('root', { message });
  }

  const fail = (error: unknown) =>
    refuse(actionErrorText(error), error instanceof ApiError ? error.fields : {});

  return { form, refuse, fail };
}
