import { sql } from 'kysely';
import { addTraditionalDict, pinyin } from 'pinyin-pro';
import { fold } from '#contract/fold';
import { pinyinKeys } from '#contract/text/pinyin';
import type { Managed } from './tables/columns';
import { withInstants } from './times';
import { simplifiedFor } from './traditional-characters';

// The dictionary knows words and surnames in their simplified spelling only.
addTraditionalDict(simplifiedFor);

/** A person's name starts with a surname, and some characters are read otherwise there: 曾 as zeng, not ceng. */
export type NameKind = 'person' | 'thing';

/** What a `…Pinyin` column holds: the name's `pinyinKeys`, or null if it has no Chinese in it. */
export function pinyinOrNull(name: string | null, kind: NameKind = 'thing') {
  if (!name || !/\p{sc=Han}/u.test(name)) return null;
  const syllables = pinyin(fold(name), {
    type: 'array',
    toneType: 'none',
    v: true,
    nonZh: 'consecutive',
    traditional: true,
    surname: kind === 'person' ? 'head' : 'off',
  });
  return pinyinKeys(syllables.join(' '));
}

/** What to sort a field by that has both a `…Pinyin` and a `…Fold` column. Chinese names go among the others. */
export const byPinyin = (field: string) =>
  sql<string | null>`coalesce(${sql.ref(`${field}Pinyin`)}, ${sql.ref(`${field}Fold`)})`;

type WithReadings<Row> = Omit<Row, `${string}Pinyin`> & { pinyin?: Record<string, string> };

/** A stored row with its `…Pinyin` columns as the API sends them. */
export function withReadings<Row extends object>(row: Row) {
  const stored = row as Record<string, string | null>;
  const sent: Record<string, unknown> & { pinyin?: Record<string, string> } = {};
  for (const column in stored) {
    const value = stored[column];
    if (!column.endsWith('Pinyin')) sent[column] = value;
    else if (value) (sent.pinyin ??= {})[column.replace('Pinyin', '')] = value.slice(0, value.indexOf('\n'));
  }
  return sent as WithReadings<Row>;
}

/** A stored record that has a name and nothing else to convert, as the API sends it. */
export const presentNamed = <Row extends Managed>(row: Row) => withReadings(withInstants(row));
