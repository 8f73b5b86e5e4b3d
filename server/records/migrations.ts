import type { Field } from '#contract/fields/kinds';
import { isUnique } from '#contract/fields/values';
import type { RecordType } from '#contract/records/define-type';
import { tableOf } from '#contract/records/registry';
import { builders, orElse } from '../db/migrations/builders';
import type { Migration } from '../db/schema';
import { isText, storageOf } from './columns';

// Databases and backups hold the names of the migrations below, so what each does may be added to but not changed.

const createTable =
  (table: string): Migration =>
  async (db, engine) => {
    const { managed, nullableTexts, index } = builders(db, engine);
    await managed(table).$call(nullableTexts('createBy', 'deptId')).execute();
    await index(table, 'createTime', 'id').execute();
    await index(table, 'createBy').execute();
    await index(table, 'deptId').execute();
  };

/** In the rows that the table has already, the field starts empty. */
const addField =
  (table: string, field: Field): Migration =>
  async (db, engine) => {
    const { text, index } = builders(db, engine);
    const storage = storageOf(field);
    const types = {
      integer: 'bigint',
      instant: 'bigint',
      flag: 'integer',
      real: 'double precision',
    } as const;
    const type = storage in types ? types[storage as keyof typeof types] : text;
    const empty = storage === 'flag' ? 0 : storage === 'set' || isText(field) ? '' : null;

    const altered = db.schema.alterTable(table);
    await altered
      .addColumn(field.id, type, (column) => (empty === null ? column : orElse(empty)(column)))
      .execute();
    if (!isText(field)) return;
    await altered.addColumn(`${field.id}Fold`, text).execute();
    await altered.addColumn(`${field.id}Pinyin`, text).execute();
    if (isUnique(field)) await index(table, `${field.id}Fold`).execute();
  };

/**
 * One migration for a type's table, and one for each field, so that adding a field to the type adds its column. The
 * name holds the field's kind: changing that, like deleting the field, stops the server rather than misread its values.
 */
export function migrationsOf(type: RecordType): Record<string, Migration> {
  const table = tableOf(type);
  const fields = type.definition.fields.map(
    (field) => [`field-${field.id}-${field.kind}-${storageOf(field)}`, addField(table, field)] as const,
  );
  return { '0-table': createTable(table), ...Object.fromEntries(fields) };
}
