import { fold } from '../fold';
import { cleanEmail } from './email';
import { cleanPhone, splitPhone, withoutSeparators, withPlus } from './phone';
import { pinyinKeys, pinyinWanted, readingsOf } from './pinyin';

/** Fewer digits with something between them are more likely a code or a date. */
const fewestGroupedDigits = 4;
const shortestNationalNumber = 7;
const longestNationalNumber = 11;

/** As it was typed, as it would be stored, and without what differs between dialling at home and from abroad. */
function phoneSpellings(keywords: string) {
  const typed = withoutSeparators(keywords);
  if (!/^\+?\d+$/.test(typed) || typed.length < fewestGroupedDigits) return [];
  const stored = cleanPhone(keywords);
  const { national } = splitPhone(stored.length > longestNationalNumber ? withPlus(stored) : stored);
  return [typed, stored, ...(national.length >= shortestNationalNumber ? [national] : [])];
}

/**
 * What a search looks for, on the server and on the device alike. A row matches if one of its folded texts contains
 * one of `texts`, or the `pinyinKeys` of one of them contain `pinyin`. Without `texts`, every row matches.
 */
export function searchTerms(keywords = '') {
  const folded = fold(keywords);
  const address = folded.includes('@') ? fold(cleanEmail(keywords)) : '';
  const texts = [...new Set([folded, address, ...phoneSpellings(keywords)])].filter(Boolean);
  return { texts, pinyin: pinyinWanted(folded) };
}

/** A row's searched texts, in the form in which `searchTerms` are looked for. */
export interface Searchable {
  /** A line for each text. No folded text or term holds a line break, so no match spans two. */
  folded: string;
  pinyin: string;
}

export function searchableOf(row: object, texts: readonly string[]): Searchable {
  const readings = Object.entries(readingsOf(row)).flatMap(([field, reading = '']) =>
    texts.includes(String(Reflect.get(row, field))) ? reading : [],
  );
  return { folded: texts.map(fold).join('\n'), pinyin: readings.map(pinyinKeys).join(' ') };
}

/** The test for what holds the keywords or spells them in pinyin. Nothing if everything would pass. */
export function keywordTest(keywords: string | undefined) {
  const { texts, pinyin } = searchTerms(keywords);
  if (texts.length === 0) return undefined;
  return (held: Searchable) =>
    texts.some((text) => held.folded.includes(text)) ||
    (pinyin !== undefined && held.pinyin.includes(pinyin));
}

// A row never changes, so what is worked out from it holds for as long as it lives.
const searchable = new WeakMap<object, Searchable>();

/**
 * The test for a row in whose `searched` texts the keywords are, or which they spell in pinyin. Those texts are
 * asked for once, so all who search the same rows must name the same ones.
 */
export function keywordFilter<Row extends object>(
  keywords: string | undefined,
  searched: (row: Row) => readonly string[],
) {
  const test = keywordTest(keywords);
  return (row: Row) => {
    if (!test) return true;
    const held = searchable.get(row) ?? searchableOf(row, searched(row));
    searchable.set(row, held);
    return test(held);
  };
}
