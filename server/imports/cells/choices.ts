import { no, yes } from '#contract/fields/boolean';
import { isStatusField } from '#contract/fields/common';
import type { Field } from '#contract/fields/kinds';
import { targetOf } from '#contract/fields/values';
import { type Language, say, type Wording, wordingOf } from '#contract/language';
import { recordKinds } from '#contract/records/registry';
import { inBoth, type Term, termKey, type Terms, termsOf } from '#contract/sheets/terms';
import { rootId } from '#contract/tree';
import type { Vocabulary } from '../../exports/vocabulary';
import type { Departments } from '../departments';
import { activeWords, disabledWords, noWords, yesWords } from './status-words';

// For a field whose values are chosen, not typed: what the texts in its column can mean.

export interface Choices {
  find(text: string): readonly Term[];
  /** Why a text that means nothing cannot be taken. */
  unknown(text: string): Wording;
}

const listedInMessage = 20;

function oneOf(terms: Terms, find = terms.find): Choices {
  const values = terms.values();
  const labels = (language: Language) => [
    ...values.slice(0, listedInMessage).map((value) => terms.label(value, language)),
    ...(values.length > listedInMessage ? ['…'] : []),
  ];
  return {
    find,
    unknown: (text) => ({
      en: `“${text}” is not one of: ${labels('en').join(', ')}`,
      zh: `“${text}”不是可选的值：${labels('zh-cn').join('、')}`,
    }),
  };
}

/** The terms of a field that carries its own choices. */
export function ownTerms(field: Field) {
  if (field.kind === 'boolean') {
    return termsOf([
      { value: 'true', names: [yes, ...yesWords.map(inBoth)] },
      { value: 'false', names: [no, ...noWords.map(inBoth)] },
    ]);
  }
  if (field.kind !== 'choice' || !field.options) return undefined;
  const others = (value: unknown) => (value ? [...activeWords, ...yesWords] : [...disabledWords, ...noWords]);
  const labels = field.options.flatMap(({ label }) => Object.values(wordingOf(label)).map(termKey));
  return termsOf(
    field.options.map(({ value, label }) => ({
      value: String(value),
      // Where the labels are numbers too, a cell means the label.
      ...(!labels.includes(termKey(String(value))) && { code: String(value) }),
      names: [wordingOf(label), ...(isStatusField(field) ? others(value).map(inBoth) : [])],
    })),
  );
}

/** Other systems' words for the built-in genders. Not M and F: in some languages, M is a woman. */
const genders = new Map(
  Object.entries({ Male: 'man 男性', Female: 'woman 女性', Undisclosed: 'unknown unspecified 未知' }).flatMap(
    ([label, others]) => others.split(' ').map((word) => [word, label] as const),
  ),
);

function itemChoices(dictionary: string, terms: Terms) {
  return oneOf(terms, (text) => {
    const labelled = terms.find(text);
    if (labelled.length > 0) return labelled;
    if (dictionary === 'gender') return terms.find(genders.get(termKey(text)) ?? text);
    // Another system's 1 need not be this dictionary's 1.
    return /^\d+$/.test(text) ? [] : [terms.get(text) ?? []].flat();
  });
}

const top: Term = { value: rootId, names: [] };

function departmentChoices(departments: Departments, isParent: boolean): Choices {
  const { seesAll } = departments;
  const isOpen = ({ value }: Term) => isParent || !departments.isDisabled(value);
  return {
    find(text) {
      const meant = departments.find(text).filter(isOpen);
      return isParent && meant.length === 0 && /^[0/-]$/.test(text) ? [top] : meant;
    },
    unknown: (text) =>
      departments.find(text).length > 0
        ? { en: `The department “${text}” is disabled`, zh: `部门“${text}”已停用` }
        : {
            en: `There is no department “${text}”${seesAll ? '' : ' in your data scope'}`,
            zh: `${seesAll ? '' : '你的数据权限内'}没有部门“${text}”`,
          },
  };
}

interface Sources {
  /** The list that is imported. */
  resource: string;
  vocabulary: Vocabulary;
  departments: Departments;
  /** By field, the users and records that the present batch names. */
  lookedUp: Map<string, Terms>;
}

/** Nothing for a field whose values are typed. */
export function choicesOf(
  field: Field,
  { resource, vocabulary, departments, lookedUp }: Sources,
): Choices | undefined {
  const target = targetOf(field);
  const terms = target ? vocabulary.termsOf(target) : ownTerms(field);
  if (!target) return terms && oneOf(terms);
  if ('dictionary' in target) return terms && itemChoices(target.dictionary, terms);
  if (target.resource === 'departments') return departmentChoices(departments, resource === 'departments');

  const noun = recordKinds.get(target.resource)?.noun ?? field.label;
  return {
    find: (text) => (terms ?? lookedUp.get(field.id))?.find(text) ?? [],
    unknown: (text) => ({
      en: `There is no ${say(noun, 'en')} “${text}”${terms ? '' : ' that you can choose'}`,
      zh: `没有${terms ? '' : '可选的'}${say(noun, 'zh-cn')}“${text}”`,
    }),
  };
}
