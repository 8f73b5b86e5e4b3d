import type { Encoding } from '#contract/files';
import type { Text } from '#contract/language';
import { limits } from '#contract/limits';
import type { TypeDefinition, TypeField } from '#contract/records/definition';
import type { ReadSheet, SheetColumn } from '#contract/type-designer';
import type { ReadDraft } from '@/imports/draft';
import { fieldOfKind, type Kind, newOption, textIn } from './changes';

/** The spreadsheet that a type is made from, whose rows are imported once the type is saved. */
export interface Source {
  file: File;
  encoding: Encoding;
  sheet: ReadSheet;
  /** By field id, its column. */
  columns: ReadonlyMap<string, SheetColumn>;
}

/** A file does not say what language it is in. */
const asText = (text: string, most: number): Text =>
  textIn(/\p{sc=Han}/u.test(text) ? 'zh-cn' : 'en', text.replaceAll(/\s+/g, ' ').slice(0, most));

/** A field of this kind that has room for the column's cells, or has them as its options. */
export function fieldOfColumn(column: SheetColumn, kind: Kind, like?: TypeField): TypeField {
  const { heading, letter, longest, values } = column;
  const field = { ...fieldOfKind(kind, like), label: like?.label ?? asText(heading || letter, 60) };
  if (field.kind === 'choice' && values.length > 0)
    return { ...field, options: values.map((value) => newOption(asText(value, 60))) };
  if (field.kind === 'text' && longest > 100) return { ...field, maxLength: limits.textChars };
  if (field.kind === 'longText' && longest > 500) return { ...field, maxLength: limits.longTextChars };
  return field;
}

/** So many columns fit a list. The rest are left to its Columns menu. */
const mostListed = 6;

/**
 * A type with a field of the given kind for each column. Its title is the first that holds a line of text. If none
 * does, it gets one more field for that, which its imported records leave empty.
 */
export function typeOfSheet(fileName: string, chosen: readonly { column: SheetColumn; kind: Kind }[]) {
  const made = chosen.map(({ column, kind }, at) => {
    const field: TypeField = {
      ...fieldOfColumn(column, kind),
      listed: at < mostListed ? undefined : 'on request',
    };
    return { field, column };
  });
  const fields = made.map(({ field }) => field);
  const held = made.find(({ field, column }) => field.kind === 'text' && column.samples.length > 0)?.field;
  const title = held ?? { ...fieldOfKind('text'), label: { en: 'Title', zh: '标题' } };
  const definition: TypeDefinition = {
    key: '',
    name: asText(fileName.replace(/\.\w+$/, '').replaceAll('_', ' '), 30),
    titleField: title.id,
    fields: held ? fields : [title, ...fields],
  };
  return { definition, columns: new Map(made.map(({ field, column }) => [field.id, column])) };
}

/** What the import is told: each column fills the field that was made from it, whatever that is called by now. */
export function importOf({ file, encoding, sheet, columns }: Source, fieldIds: readonly string[]): ReadDraft {
  const filled = new Map(
    [...columns].filter(([id]) => fieldIds.includes(id)).map(([id, { key }]) => [key, id]),
  );
  return {
    file,
    encoding,
    update: false,
    sheet: sheet.sheet || undefined,
    headerRow: sheet.headerRow,
    headings: sheet.columns.map(({ heading }) => heading).filter(Boolean),
    columns: Object.fromEntries(sheet.columns.map(({ key }) => [key, filled.get(key) ?? null])),
    defaults: {},
    values: [],
  };
}
