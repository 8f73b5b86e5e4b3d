import { type ColumnDefinitionBuilder, type CreateTableBuilder, type Kysely, sql } from 'kysely';
import type { Engine } from '../schema';

// Migrations that have shipped are made of these, so they may be added to but not changed.

type Table = CreateTableBuilder<string, string>;
type Column = ColumnDefinitionBuilder;

export const required = (column: Column) => column.notNull();
export const primary = (column: Column) => column.notNull().primaryKey();
export const orElse = (value: string | number) => (column: Column) => column.notNull().defaultTo(value);
export const partOf = (owner: string) => (column: Column) =>
  column.notNull().references(owner).onDelete('cascade');

export function builders(db: Kysely<unknown>, engine: Engine) {
  // Both engines then compare text by code point, whatever the locale.
  const text = engine === 'postgres' ? sql`text collate "C"` : sql`text`;

  const table = (name: string): Table => db.schema.createTable(name);
  const managed = (name: string): Table =>
    table(name)
      .addColumn('id', text, primary)
      .addColumn('createTime', 'bigint', required)
      .addColumn('updateTime', 'bigint', required);
  const each =
    (names: string[], type: typeof text | 'integer', rule: (column: Column) => Column) => (into: Table) =>
      names.reduce((built, name) => built.addColumn(name, type, rule), into);
  const texts = (...names: string[]) => each(names, text, required);
  const nullableTexts = (...names: string[]) => each(names, text, (column) => column);
  const integers = (...names: string[]) => each(names, 'integer', required);
  const index = (on: string, ...columns: string[]) =>
    db.schema
      .createIndex([on, ...columns].join('_'))
      .on(on)
      .columns(columns);

  return { text, table, managed, texts, nullableTexts, integers, index };
}
