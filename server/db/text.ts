import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { fold } from '#contract/fold';
import { always } from './paging';

/** What a `…Fold` column holds. Null stands for empty, so that an index can put it last. */
export const foldedOrNull = (text: string | null) => fold(text ?? '') || null;

/** The folded column holds this text, give or take case and accents. */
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
  const keys = Object.keys(names).filter((key) =>
    names[key]?.some((name) => fold(name).includes(fold(keywords))),
  );
  return keys.length > 0 ? sql`${sql.ref(column)} in (${sql.join(keys)})` : sql`false`;
}

/** One of the folded columns contains the keywords. Without keywords, every row matches. */
export function mentions(columns: readonly string[], keywords = ''): Expression<SqlBool> {
  const folded = fold(keywords);
  if (!folded) return always;
  const pattern = `%${folded.replaceAll(/[!%_]/g, '!$&')}%`;
  return expressionBuilder().or(
    columns.map((column) => sql<SqlBool>`${sql.ref(column)} like ${pattern} escape '!'`),
  );
}
