import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { fold } from '#contract/fold';
import { searchTerms } from '#contract/text/search';
import { always } from './paging';

/** What a `…Fold` column holds. Null stands for empty, so that an index can put it last. */
export const foldedOrNull = (text: string | null) => fold(text ?? '') || null;

/** The folded column holds this text, or one that folds alike. */
export function sameText(column: string, text: string): Expression<SqlBool> {
  const folded = foldedOrNull(text);
  return folded === null ? sql`${sql.ref(column)} is null` : sql`${sql.ref(column)} = ${folded}`;
}

/** The column holds the key of a built-in record whose translated name contains the keywords. */
export function translatedAs(
  column: string,
  names: Record<string, readonly string[]>,
  keywords = '',
): Expression<SqlBool> {
  const { texts } = searchTerms(keywords);
  const isFound = (name: string) => texts.some((text) => fold(name).includes(text));
  const keys = Object.keys(names).filter((key) => names[key]?.some(isFound));
  return keys.length > 0 ? sql`${sql.ref(column)} in (${sql.join(keys)})` : sql`false`;
}

/** What a text that holds this one is `like`, with `escape '!'`. */
export const likePattern = (text: string) => `%${text.replaceAll(/[!%_]/g, '!$&')}%`;

export const contains = (column: string, text: string) =>
  sql<SqlBool>`${sql.ref(column)} like ${likePattern(text)} escape '!'`;

/**
 * One of the folded columns contains the keywords, or they spell the name in one of the `…Pinyin` columns.
 * Without keywords, every row matches.
 */
export function mentions(
  columns: readonly string[],
  keywords = '',
  pinyinColumns: readonly string[] = [],
): Expression<SqlBool> {
  const { texts, pinyin } = searchTerms(keywords);
  if (texts.length === 0) return always;
  return expressionBuilder().or([
    ...columns.flatMap((column) => texts.map((text) => contains(column, text))),
    ...(pinyin ? pinyinColumns.map((column) => contains(column, pinyin)) : []),
  ]);
}
