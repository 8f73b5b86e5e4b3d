import { say } from '#contract/language';
import { limits } from '#contract/limits';
import { mistakesIn } from '#contract/records/check-type';
import type { TypeDefinition } from '#contract/records/definition';
import { typeDefinition } from '#contract/records/definition-schema';
import { saveFile } from '@/api/save-file';
import { currentLanguage } from '@/i18n/messages';
import { messages } from './messages';

// A type's file is its definition alone, as `POST /record-types` takes it. Roles and records belong to one installation.

export const exportType = (definition: TypeDefinition) =>
  saveFile(
    new File([`${JSON.stringify(definition, null, 2)}\n`], `${definition.key}.json`, {
      type: 'application/json',
    }),
  );

/** The definition in a file, or why there is none. Mistakes that the editor can show are left to it. */
export async function readTypeFile(
  file: File,
): Promise<{ definition: TypeDefinition } | { problem: string }> {
  const { t } = messages;
  const { name } = file;
  if (file.size > limits.bodyBytes)
    return { problem: t('fileTooLarge', { name, megabytes: limits.bodyBytes / 1e6 }) };
  let given: unknown;
  try {
    given = JSON.parse(await file.text());
  } catch {
    return { problem: t('notJson', { name }) };
  }
  const { data } = typeDefinition.safeParse(given);
  if (data) return { definition: data };
  if (!(given instanceof Object && 'fields' in given)) return { problem: t('notAType', { name }) };
  const mistakes = mistakesIn(given)
    .slice(0, 3)
    .map(({ path, wording }) => [path, say(wording, currentLanguage())].filter(Boolean).join(': '));
  return { problem: t('badType', { name, mistakes: mistakes.join('; ') }) };
}

/** A file's definition as an edit of a saved type: the fields and options that it leaves out are archived. */
export function asEditOf(saved: TypeDefinition, given: TypeDefinition): TypeDefinition {
  const fields = given.fields.map((field) => {
    const before = saved.fields.find(({ id }) => id === field.id);
    if (field.kind !== 'choice' || before?.kind !== 'choice' || !field.options) return field;
    const { options } = field;
    const dropped = before.options?.filter(({ value }) => !options.some((one) => one.value === value)) ?? [];
    return { ...field, options: [...options, ...dropped.map((option) => ({ ...option, archived: true }))] };
  });
  const dropped = saved.fields.filter(({ id }) => !fields.some((field) => field.id === id));
  return { ...given, fields: [...fields, ...dropped.map((field) => ({ ...field, archived: true }))] };
}
