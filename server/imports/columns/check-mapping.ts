import { schemaOf } from '#contract/fields/schema';
import { isEmpty, type Values } from '#contract/fields/values';
import { type Language, say, type Wording } from '#contract/language';
import { fieldProblems } from '#contract/problems';
import type { Mapping } from '#contract/sheets/import';
import type { ListFiles } from '#contract/sheets/list-files';
import { invalidField } from '../../refusal';
import type { Target } from './targets';

const refusal = (wording: Wording) => invalidField('mapping', wording);

function notAmong(name: string, known: readonly { id: string }[]) {
  const ids = known.map(({ id }) => id).join(', ');
  return refusal({
    en: `“${name.slice(0, 64)}” is not one of: ${ids}`,
    zh: `“${name.slice(0, 64)}”不是以下之一：${ids}`,
  });
}

/** Refuses a mapping that names what the list does not have, or fills one thing from two columns. */
export function checkMapping(
  { columns = {}, values = [] }: Mapping,
  files: ListFiles,
  targets: readonly Target[],
) {
  const chosen = Object.values(columns).filter((id) => id !== null);
  for (const [at, id] of chosen.entries()) {
    const target = targets.find((one) => one.id === id);
    if (!target) throw notAmong(id, targets);
    if (chosen.indexOf(id) === at) continue;
    const { en, zh } = target.label;
    throw refusal({ en: `Only one column can be ${en}`, zh: `只能有一列作为“${zh}”` });
  }
  for (const { field } of values)
    if (!files.imported.some(({ id }) => id === field)) throw notAmong(field, files.imported);
}

/** The defaults that are not empty, as their fields clean them. */
export function checkedDefaults(defaults: Values, { imported }: ListFiles): Values {
  const given = Object.entries(defaults).filter(([, value]) => !isEmpty(value));
  return Object.fromEntries(
    given.map(([id, value]) => {
      const field = imported.find((one) => one.id === id);
      if (!field) throw notAmong(id, imported);
      const parsed = schemaOf(field).safeParse(value, { reportInput: true });
      if (parsed.success) return [id, parsed.data];
      const why = (language: Language) => Object.values(fieldProblems(parsed.error.issues, language))[0];
      throw refusal({
        en: `The default for ${say(field.label, 'en')}: ${why('en')}`,
        zh: `“${say(field.label, 'zh-cn')}”的默认值：${why('zh-cn')}`,
      });
    }),
  );
}
