import { sql } from 'kysely';
import { type Field, kindOf } from '#contract/fields/kinds';
import { emptyOf, itemsOf, type Values } from '#contract/fields/values';
import type { RecordType } from '#contract/records/record-type';
import { pinyinOrNull } from '../db/pinyin';
import type { Db } from '../db/schema';
import { foldedOrNull } from '../db/text';
import { nameKindOf } from '../records/columns';

// A record's values are JSON, which neither database indexes alike. So each also has a row in `recordKeys`, whether
// or not its field is sorted or searched just now: no change to a type has to rewrite them.

/** PostgreSQL caps the size of what is indexed. Texts that agree this far sort by id. */
const longestKey = 600;

/** Sixteen hex digits that sort as the numbers do: the bits of a double, with the order of the negative ones reversed. */
function sortableDigits(number: number) {
  const bytes = Buffer.alloc(8);
  // Adding zero turns -0 into 0.
  bytes.writeDoubleBE(number + 0);
  const bits = bytes.readBigUInt64BE();
  bytes.writeBigUInt64BE(number < 0 ? BigInt.asUintN(64, ~bits) : bits | (1n << 63n));
  return bytes.toString('hex');
}

/** The number that a key stands for. */
export function numberOfKey(digits: string) {
  const [bits, bytes] = [BigInt(`0x${digits}`), Buffer.alloc(8)];
  bytes.writeBigUInt64BE(bits >> 63n ? bits ^ (1n << 63n) : BigInt.asUintN(64, ~bits));
  return bytes.readDoubleBE();
}

function pinyinOf(field: Field, value: unknown) {
  const nameKind = nameKindOf(field);
  return nameKind ? pinyinOrNull(value as string, nameKind) : null;
}

/** What `recordKeys.value` holds for one value of a field. Null for a value that no list can ask for. */
export function keyOf(field: Field, value: unknown) {
  const { sortKey, searchText, filter } = kindOf(field);
  if (!sortKey && !searchText) return filter ? String(value) : null;
  const key = pinyinOf(field, value) ?? (sortKey ? sortKey(value) : foldedOrNull(value as string));
  return typeof key === 'number' ? sortableDigits(key) : (key?.slice(0, longestKey) ?? null);
}

/** An empty value has no key. Nor has a boolean that is false, as it is in every record from before its field. */
export const keysOf = (type: RecordType, recordId: string, fields: readonly Field[], values: Values) =>
  fields.flatMap((field) =>
    itemsOf(values[field.id]).flatMap((one) => {
      const value = one === emptyOf(field) ? null : keyOf(field, one);
      if (value === null) return [];
      const fold = foldedOrNull(kindOf(field).searchText?.(one) ?? null);
      return { recordId, type: type.key, field: field.id, value, fold, pinyin: pinyinOf(field, one) };
    }),
  );

/** The keys of one field, of all the type's records. */
export const keysOfField = (db: Db, type: RecordType, field: Field) =>
  db.selectFrom('recordKeys').where('recordKeys.type', '=', type.key).where('field', '=', field.id);

/** A subquery: a record's key for a field. Of a set, any one. */
export const ownKey = (field: Field) =>
  sql`(select value from record_keys where record_id = records.id and field = ${field.id} limit 1)`;

/** A subquery: the ids of the records that have one of these texts in a field, or one that folds alike. */
export const idsWithText = (db: Db, type: RecordType, field: Field, texts: readonly string[]) =>
  keysOfField(db, type, field)
    .select('recordId')
    .where(
      'value',
      'in',
      texts.map((text) => keyOf(field, text) ?? ''),
    )
    .where(
      'fold',
      'in',
      texts.map((text) => foldedOrNull(text) ?? ''),
    );
