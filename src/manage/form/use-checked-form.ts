import { type DefaultValues, type FieldErrors, type FieldValues, type Path, useForm } from 'react-hook-form';
import type * as z from 'zod/mini';
import { fieldProblems } from '#contract/problems';
import { actionErrorText } from '@/actions/action-text';
import { ApiError } from '@/api/errors';
import { currentLanguage } from '@/i18n/messages';
import { useUnsaved } from '@/ui/unsaved';

/**
 * A form checked by the schema that the server uses, which can also show the server's own objections.
 * `schema` may be a function of what was typed.
 */
export function useCheckedForm<Form extends FieldValues>(
  schema: z.ZodMiniType<Form> | ((typed: Form) => z.ZodMiniType<Form>),
  values: Form,
) {
  const form = useForm<Form>({
    defaultValues: values as DefaultValues<Form>,
    resolver(typed) {
      const parsed = (typeof schema === 'function' ? schema(typed) : schema).safeParse(typed, {
        reportInput: true,
      });
      if (parsed.success) return { values: parsed.data, errors: {} };
      const problems = Object.entries(fieldProblems(parsed.error.issues, currentLanguage()));
      const errors = Object.fromEntries(
        problems.map(([field, message]) => [field, { type: 'schema', message }]),
      );
      return { values: {}, errors: errors as FieldErrors<Form> };
    },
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
