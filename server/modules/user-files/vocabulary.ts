import { valueProblem } from '#contract/dictionaries';
import { fold } from '#contract/fold';
import { type Language, say, type Wording } from '#contract/language';
import { builtInNames } from '#contract/roles';
import type { Db } from '../../db/schema';
import type { Actor } from '../../identity/actor';
import { visibleDepartments } from '../departments/store';

/** Something that a cell can name. */
export interface Term<Value> {
  value: Value;
  /** Unique. Written exactly so, it wins over any name. */
  code?: string;
  /** The best first. */
  names: Wording[];
}

export type Terms<Value> = ReturnType<typeof termsOf<Value>>;
export type Vocabulary = Awaited<ReturnType<typeof loadVocabulary>>;

const keyOf = (text: string) => fold(text).replaceAll(/ ?[/>\\] ?/g, '/');

function termsOf<Value>(all: readonly Term<Value>[]) {
  const byValue = new Map(all.map((term) => [term.value, term]));
  const byCode = new Map(all.map((term) => [term.code, term]));
  const byKey = new Map<string, Term<Value>[]>();
  for (const term of all) {
    const texts = [term.code ?? [], ...term.names.map(({ en, zh }) => [en, zh])].flat();
    for (const key of new Set(texts.map(keyOf))) {
      if (byKey.get(key)?.push(term) === undefined) byKey.set(key, [term]);
    }
  }

  /** All that the text can mean. */
  function find(text: string) {
    const coded = byCode.get(text);
    return coded ? [coded] : (byKey.get(keyOf(text)) ?? []);
  }

  /** The most readable text that means this value and no other. */
  function label(value: Value, language: Language) {
    const term = byValue.get(value);
    const names = term?.names.map((name) => say(name, language)) ?? [];
    const clear = names.find((name) => find(name).every((meant) => meant === term));
    return clear ?? term?.code ?? names[0] ?? String(value);
  }
  return { all, find, label };
}

const inBoth = (text: string): Wording => ({ en: text, zh: text });

async function departmentTerms(db: Db) {
  const rows = await db.selectFrom('departments').select(['id', 'parentId', 'name', 'code']).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  // "North", "Field / North", "HQ / Field / North".
  const pathsOf = ({ parentId, name }: (typeof rows)[number]): string[] => {
    const parent = byId.get(parentId);
    return [name, ...(parent ? pathsOf(parent).map((path) => `${path} / ${name}`) : [])];
  };
  return termsOf(rows.map((row) => ({ value: row.id, code: row.code, names: pathsOf(row).map(inBoth) })));
}

async function roleTerms(db: Db) {
  const rows = await db.selectFrom('roles').select(['id', 'name', 'code']).execute();
  const translations = new Map<string, Wording>(
    Object.values(builtInNames).map(([en, zh]) => [en, { en, zh }]),
  );
  return termsOf(
    rows.map(({ id, code, name }) => ({ value: id, code, names: [translations.get(name) ?? inBoth(name)] })),
  );
}

async function genderTerms(db: Db) {
  const items = await db
    .selectFrom('dictionaryItems')
    .innerJoin('dictionaries', 'dictionaries.id', 'dictId')
    .select(['value', 'label', 'labelEn'])
    .where('dictCode', '=', 'gender')
    .where('dictionaryItems.status', '=', 1)
    .orderBy('sort')
    .execute();
  return termsOf(
    items
      .filter(({ value }) => !valueProblem('gender', value))
      .map(({ value, label, labelEn }) => ({ value, names: [{ en: labelEn || label, zh: label }] })),
  );
}

const statuses = termsOf([
  {
    value: 1,
    code: '1',
    names: [
      { en: 'Active', zh: '启用' },
      { en: 'Enabled', zh: '正常' },
    ],
  },
  {
    value: 0,
    code: '0',
    names: [
      { en: 'Disabled', zh: '停用' },
      { en: 'Inactive', zh: '禁用' },
    ],
  },
]);

/** The words of a roster, for reading one and for writing one that reads back the same. */
export async function loadVocabulary(db: Db, actor: Actor) {
  const inScope = await visibleDepartments(db, actor).clearSelect().select('id').execute();
  return {
    departments: await departmentTerms(db),
    departmentsInScope: new Set(inScope.map(({ id }) => id)),
    roles: await roleTerms(db),
    genders: await genderTerms(db),
    statuses,
  };
}
