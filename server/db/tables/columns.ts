import type { Field, ValueOf } from '#contract/fields/kinds';

/** A yes or no. SQLite has no boolean. */
export type Flag = 0 | 1;

/** The text of the same name as `foldedOrNull` stores it: for search, sort and uniqueness. */
export type Fold = string | null;

/** The name in the column of the same name as `pinyinOrNull` stores it: for search and sort. */
export type Pinyin = string | null;

/** Times are epoch milliseconds throughout. */
export interface Managed {
  id: string;
  createTime: number;
  updateTime: number;
}

type Folded<F> = F extends { searched: false; sortable: false } | { kind: 'longText'; searched: false }
  ? never
  : F extends { kind: 'text' | 'longText' | 'email' | 'phone' }
    ? F
    : never;

/** The table of a described list whose fields are texts, numbers and ids, which are stored as they are. */
export type Columns<List extends { fields: readonly Field[] }> = Managed & {
  -readonly [F in List['fields'][number] as F['id']]: ValueOf<F>;
} & Record<`${Folded<List['fields'][number]>['id']}Fold`, Fold> &
  Record<`${Extract<List['fields'][number], { names: string }>['id']}Pinyin`, Pinyin>;
