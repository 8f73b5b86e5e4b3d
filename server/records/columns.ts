import type { Storage } from '#contract/fields/kind';
import { type Field, kindOf } from '#contract/fields/kinds';
import { isMultiple, isSearched, isSortable, isUnique, type Values } from '#contract/fields/values';
import { pinyinOrNull } from '../db/pinyin';
import { foldedOrNull } from '../db/text';

// A field is stored in a column of its own name. A text may have two more beside it: `…Fold`, by which it is
// searched, sorted and held unique, and `…Pinyin` if it is a name.

interface Codec {
  write(value: unknown): unknown;
  read(cell: unknown): unknown;
}

/** A set has a line for each value, and starts and ends with a line break, so that SQL can look for one. */
export const lineOf = (value: unknown) => `\n${JSON.stringify(value)}\n`;

/** For the values that a column does not hold as they are. */
const codecs: Partial<Record<Storage | 'set', Codec>> = {
  flag: { write: Number, read: Boolean },
  instant: { write: Date.parse, read: (time: number) => new Date(time).toISOString() },
  json: { write: JSON.stringify, read: JSON.parse },
  set: {
    write: (values: unknown[]) => `\n${values.map((value) => `${JSON.stringify(value)}\n`).join('')}`,
    read: (lines: string): unknown => JSON.parse(`[${lines.trim().replaceAll('\n', ',')}]`),
  },
};

export const storageOf = (field: Field) => (isMultiple(field) ? 'set' : kindOf(field).storedAs(field));

export const needsDecoding = (field: Field) => storageOf(field) in codecs;

export const encode = (field: Field, value: unknown) =>
  value === null ? null : (codecs[storageOf(field)]?.write(value) ?? value);

export const decode = (field: Field, cell: unknown) =>
  cell === null ? null : (codecs[storageOf(field)]?.read(cell) ?? cell);

export const isText = (field: Field) => Boolean(kindOf(field).searchText);

const hasFold = (field: Field) =>
  isText(field) && (isSearched(field) || isSortable(field) || isUnique(field));

export const nameKindOf = (field: Field) => (field.kind === 'text' ? field.names : undefined);

/** The columns that store these values. Whatever is not a field of the list is left out. */
export function columnsOf(fields: readonly Field[], values: Values) {
  const columns: Values = {};
  for (const field of fields) {
    const { id } = field;
    const value = values[id];
    if (value === undefined) continue;
    columns[id] = encode(field, value);
    if (hasFold(field)) columns[`${id}Fold`] = foldedOrNull(value as string | null);
    const nameKind = nameKindOf(field);
    if (nameKind) columns[`${id}Pinyin`] = pinyinOrNull(value as string | null, nameKind);
  }
  return columns;
}
