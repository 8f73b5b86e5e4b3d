import { say } from '#contract/language';
import { limits } from '#contract/limits';
import { mistakesIn } from '#contract/records/check-type';
import type { TypeDefinition } from '#contract/records/definition';
import { typeDefinition } from '#contract/records/definition-schema';
import { saveFile } from '@/api/save-file';
import { currentLanguage } from '@/i18n/messages';
import { startMessages } from './start-messages';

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
  const { t } = startMessages;
  const { name } = file;
  if (file.size > limits.uploadBytes)
    return { problem: t('fileTooLarge', { name, megabytes: limits.uploadBytes / 1e6 }) };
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
