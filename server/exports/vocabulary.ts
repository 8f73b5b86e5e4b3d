import { valueProblem } from '#contract/dictionaries';
import type { Target } from '#contract/fields/kind';
import type { Field } from '#contract/fields/kinds';
import { targetOf } from '#contract/fields/values';
import type { Language } from '#contract/language';
import type { SheetReader } from '#contract/sheets/cells';
import { departmentTerms, dictionaryTerms, roleTerms, type Terms } from '#contract/sheets/terms';
import type { Db } from '../db/schema';

async function itemsOf(db: Db, dictCode: string) {
  const items = await db
    .selectFrom('dictionaryItems')
    .innerJoin('dictionaries', 'dictionaries.id', 'dictId')
    .select(['value', 'label', 'labelEn'])
    .where('dictCode', '=', dictCode)
    .where('dictionaryItems.status', '=', 1)
    .orderBy('sort')
    .execute();
  return items.filter(({ value }) => !valueProblem(dictCode, value));
}

/** Nothing for users and a team's records, which are too many to hold. */
async function loadTerms(db: Db, target: Target) {
  if ('dictionary' in target) return dictionaryTerms(await itemsOf(db, target.dictionary));
  if (target.resource === 'roles')
    return roleTerms(await db.selectFrom('roles').select(['id', 'name', 'code']).execute());
  if (target.resource !== 'departments') return undefined;
  return departmentTerms(
    await db.selectFrom('departments').select(['id', 'parentId', 'name', 'code']).execute(),
  );
}

const keyOf = (target: Target) =>
  'dictionary' in target ? `dictionary ${target.dictionary}` : target.resource;

export type Vocabulary = Awaited<ReturnType<typeof loadVocabulary>>;

/** The words for the departments, roles and dictionary items that these fields refer to. */
export async function loadVocabulary(db: Db, fields: readonly Field[]) {
  const loaded = new Map<string, Terms | undefined>();
  for (const target of fields.flatMap((field) => targetOf(field) ?? []))
    if (!loaded.has(keyOf(target))) loaded.set(keyOf(target), await loadTerms(db, target));
  const termsOf = (target: Target) => loaded.get(keyOf(target));

  return {
    termsOf,
    /** `otherName` gives the name of a user or of a team's record. */
    readerFor: (
      language: Language,
      timeZone = 'UTC',
      otherName: (id: string) => string | undefined = () => undefined,
    ): SheetReader => ({
      language,
      locale: language,
      timeZone,
      nameOf: (target, id) => termsOf(target)?.label(id, language) ?? otherName(id) ?? id,
    }),
  };
}
