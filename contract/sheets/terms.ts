import { fold } from '../fold';
import { type Language, say, type Wording } from '../language';
import { builtInNames } from '../roles';
import type { Linked } from '../tree';

// The words by which a spreadsheet names a choice, a role or a department. What is written reads back as the same.

/** Something that a cell can name. */
export interface Term {
  value: string;
  /** Unique. Written exactly so, it wins over any name. */
  code?: string;
  /** The best first. */
  names: Wording[];
}

export type Terms = ReturnType<typeof termsOf>;

/** The same for all spellings of a name. In a path, `/`, `>` and `\` are alike. */
export const termKey = (text: string) => fold(text).replaceAll(/ ?[/>\\] ?/g, '/');

export const inBoth = (text: string): Wording => ({ en: text, zh: text });

export function termsOf(first: readonly Term[]) {
  const byValue = new Map<string, Term>();
  const byCode = new Map<string | undefined, Term>();
  const byKey = new Map<string, Term[]>();

  function add(term: Term) {
    byValue.set(term.value, term);
    byCode.set(term.code, term);
    const texts = [term.code ?? [], ...term.names.map(({ en, zh }) => [en, zh])].flat();
    for (const key of new Set(texts.map(termKey))) {
      if (byKey.get(key)?.push(term) === undefined) byKey.set(key, [term]);
    }
  }
  first.forEach(add);

  /** All that the text can mean. */
  function find(text: string) {
    const coded = byCode.get(text);
    return coded ? [coded] : (byKey.get(termKey(text)) ?? []);
  }

  const labels = { en: new Map<string, string>(), 'zh-cn': new Map<string, string>() };

  /** The most readable text that means this value and no other. A value that has no term is written as it is. */
  function label(value: string, language: Language) {
    const known = labels[language].get(value);
    if (known !== undefined) return known;
    const term = byValue.get(value);
    const names = term?.names.map((name) => say(name, language)) ?? [];
    const clear = names.find((name) => find(name).every((meant) => meant === term));
    const text = clear ?? term?.code ?? names[0] ?? value;
    labels[language].set(value, text);
    return text;
  }

  return { add, find, label, get: (value: string) => byValue.get(value), values: () => [...byValue.keys()] };
}

interface Coded {
  id: string;
  name: string;
  /** A device that may not list these records knows only their names. */
  code?: string | undefined;
}

/** A department goes by "North", "Field / North" and "HQ / Field / North". `parent` is its parent's term. */
export const departmentTerm = ({ id, name, code }: Coded, parent: Term | undefined): Term => ({
  value: id,
  ...(code && { code }),
  names: [name, ...(parent?.names ?? []).map(({ en: path }) => `${path} / ${name}`)].map(inBoth),
});

export function departmentTerms(rows: readonly (Coded & Linked)[]) {
  const byId = new Map(rows.map((row) => [row.id, row]));
  function termOf(row: Coded & Linked): Term {
    const parent = byId.get(row.parentId);
    return departmentTerm(row, parent && termOf(parent));
  }
  return termsOf(rows.map(termOf));
}

export function roleTerms(rows: readonly Coded[]) {
  const translations = new Map<string, Wording>(
    Object.values(builtInNames).map(([en, zh]) => [en, { en, zh }]),
  );
  return termsOf(
    rows.map(({ id, code, name }) => ({
      value: id,
      ...(code && { code }),
      names: [translations.get(name) ?? inBoth(name)],
    })),
  );
}

/** An item goes by its labels alone: another system's 1 need not be this dictionary's 1. */
export const dictionaryTerms = (
  items: readonly { value: string; label: string; labelEn?: string | undefined }[],
) =>
  termsOf(
    items.map(({ value, label, labelEn }) => ({ value, names: [{ en: labelEn || label, zh: label }] })),
  );
