import { readingsOf } from '../text/pinyin';
import { listedOrderOf } from './choice';
import type { Author, FilterRule, Reader, SortKey } from './kind';
import { type Field, kindOf } from './kinds';

// What holds for a field of any kind, whether its value is there, empty or a set.

export type Values = Record<string, unknown>;

export const isMultiple = (field: Field) =>
  kindOf(field).isAlwaysSet ?? ('multiple' in field && field.multiple === true);

export const isEmpty = (value: unknown) =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

export const emptyOf = (field: Field) => (isMultiple(field) ? [] : kindOf(field).empty(field));

/** A value as a list: of none if it is empty, and of several if it is a set. */
export const itemsOf = (value: unknown): unknown[] => (isEmpty(value) ? [] : [value].flat());

/** The value that a new record starts with. Without an `author`, a default such as "me" counts as none. */
export function defaultOf(field: Field, author?: Author) {
  const kind = kindOf(field);
  const given = 'default' in field ? field.default : undefined;
  const value = kind.resolveDefault ? author && kind.resolveDefault(field, author) : given;
  return value !== undefined && isMultiple(field) ? itemsOf(value) : value;
}

/** Whether a form with these values asks for the field. Inputs hold text, so values are compared as that. */
export const isAsked = ({ showIf }: Field, values: Values) =>
  !showIf || itemsOf(values[showIf.field]).some((value) => showIf.is.map(String).includes(String(value)));

export const isSearched = (field: Field) =>
  Boolean(kindOf(field).searchText) && !('searched' in field && field.searched === false);

export const isSortable = (field: Field) =>
  Boolean(kindOf(field).sortKey) && !isMultiple(field) && field.sortable !== false;

export const isUnique = (field: Field) => 'unique' in field && field.unique === true;

/** How the list is narrowed by this field; nothing if it is not. */
export function filterOf(field: Field): FilterRule | undefined {
  const rule = field.filtered ? kindOf(field).filter : undefined;
  return rule && isMultiple(field) ? 'any' : rule;
}

export const targetOf = (field: Field) => kindOf(field).refersTo?.(field);

export const refersToRecords = (field: Field) => 'resource' in (targetOf(field) ?? {});

/** The texts in which a search looks for keywords: the value's own, and those that it is translated to. */
export function searchTextsOf(field: Field, value: unknown): readonly string[] {
  const text = isEmpty(value) ? undefined : kindOf(field).searchText?.(value);
  if (text === undefined) return [];
  const translations = field.kind === 'text' ? field.translations : undefined;
  return translations && Object.hasOwn(translations, text) ? [text, ...(translations[text] ?? [])] : [text];
}

/** What a row sorts by. A Chinese name goes by the pinyin that the server sent with it. */
export function sortKeyOf(field: Field, row: object): SortKey {
  // A row that a device stored before the field was added lacks it.
  const value = (row as Values)[field.id] ?? emptyOf(field);
  if (isEmpty(value)) return null;
  const listed = listedOrderOf(field);
  if (listed) return listed.includes(value as string) ? listed.indexOf(value as string) : null;
  const reading = readingsOf(row)[field.id];
  // The server sorts by `pinyinKeys`, whose order is settled by the end of their first line.
  return reading ? `${reading}\n` : (kindOf(field).sortKey?.(value) ?? null);
}

/** A value in words. An empty one has none. */
export function textOf(field: Field, value: unknown, reader: Reader) {
  const [kind, items] = [kindOf(field), itemsOf(value)];
  if (kind.setToText && items.length > 0) return kind.setToText(items, reader);
  return items.map((one) => kind.toText(one, field, reader)).join(', ');
}
