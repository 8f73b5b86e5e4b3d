import { type Expression, type Kysely, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import type { Field } from '#contract/fields/kinds';
import { isEmpty, isUnique, type Values } from '#contract/fields/values';
import { fold } from '#contract/fold';
import { inSentence, wordingOf } from '#contract/language';
import type { List } from '#contract/records/list';
import { tableOf } from '#contract/records/registry';
import { inOrder, type PageQuery, selectPage, whereAll } from '../db/paging';
import { withReadings } from '../db/pinyin';
import type { Db, Tables } from '../db/schema';
import { sameText } from '../db/text';
import { createdAt } from '../db/times';
import type { Tx } from '../db/transaction';
import { invalidField } from '../refusal';
import { columnsOf, decode, nameKindOf, needsDecoding } from './columns';
import { filterBy, orderOf, searchFor } from './query';

/** A row as its table holds it. `present` turns it into one that the API sends. */
type Stored<Row> = Omit<Row, 'createTime' | 'updateTime' | 'pinyin'>;

export type ListQuery = Values & PageQuery<string> & { keywords?: string | undefined };

/** The database without the compiler's knowledge of its tables, for names that come from a description. */
const untyped = (db: Db) => db as unknown as Kysely<Record<string, Values>>;

interface Options<Name extends keyof Tables> {
  /** The fields that the list keeps somewhere else, and reads, writes and filters by itself. */
  apart?: readonly string[];
  /** Adds to a query what a row has besides its fields. */
  selectMore?(rows: SelectQueryBuilder<Tables, Name, object>): SelectQueryBuilder<Tables, Name, object>;
  /** A unique value need only differ from those of the rows that have the same value in this column. */
  uniqueWithin?: string;
}

interface NewRow {
  id: string;
  values: Values;
  /** Columns that are not fields. */
  more?: Values | undefined;
}

export function takenWording({ noun }: List, field: Field) {
  if ('whenTaken' in field && field.whenTaken) return wordingOf(field.whenTaken);
  const label = wordingOf(field.label);
  return {
    en: `Another ${wordingOf(noun).en} has this ${inSentence(label.en)}`,
    zh: `该${label.zh}已被使用`,
  };
}

export type ListTable<Row, Name extends keyof Tables = keyof Tables> = ReturnType<
  typeof listTable<Row, Name>
>;

/** The reads and writes of a described list's table. It knows nothing of who may do what. */
export function listTable<Row, Name extends keyof Tables = keyof Tables>(
  list: List,
  options: Options<Name> = {},
) {
  type Rows<Selected = Stored<Row>> = SelectQueryBuilder<Tables, Name, Selected>;
  const { apart = [], uniqueWithin } = options;
  const name = tableOf(list);
  const isHere = ({ id }: Field) => !apart.includes(id);
  const fields = list.allFields.filter(isHere);
  const selected = fields.flatMap((field) =>
    nameKindOf(field) ? [field.id, `${field.id}Pinyin`] : field.id,
  );
  const encoded = fields.filter(needsDecoding);
  const filtered = list.filtered.filter(isHere);
  const order = orderOf(list);

  const columns = (values: Values) => columnsOf(fields, values);

  function present(stored: Stored<Row>) {
    const row: Values = withReadings(stored);
    for (const field of encoded) row[field.id] = decode(field, row[field.id]);
    return row as Row;
  }

  /** Those of `rows` that a query's keywords and filters keep. */
  const matching = <Selected>(rows: Rows<Selected>, query: Values & Pick<ListQuery, 'keywords'>) =>
    whereAll(rows, searchFor(list, query.keywords), ...filtered.map((field) => filterBy(field, query)));

  async function insertRows({ db, now }: Tx, rows: readonly NewRow[]) {
    const cells = rows.map(({ id, values, more }) => ({
      id,
      ...columns(values),
      ...more,
      ...createdAt(now),
    }));
    await untyped(db).insertInto(name).values(cells).execute();
  }

  return {
    list,
    present,
    matching,

    all(db: Db) {
      const rows = untyped(db)
        .selectFrom(name)
        .select(['id', ...selected]) as unknown as Rows<object>;
      return (options.selectMore?.(rows) ?? rows) as Rows;
    },

    inOrder: (rows: Rows, query: Pick<ListQuery, 'field' | 'direction'> = {}) => inOrder(rows, query, order),

    /** The page of `rows` that a query asks for. `except` is as for `selectPage`. */
    page: <Selected>(rows: Rows<Selected>, query: ListQuery, except?: Expression<SqlBool>) =>
      selectPage(matching(rows, query), query, order, except),

    insertRows,

    /** Stores a new record, logs it and tells devices. */
    async insert(tx: Tx, id: string, form: Values, more?: Values) {
      await insertRows(tx, [{ id, values: form, more }]);
      tx.record(list.resource, id, { after: form });
    },

    async update({ db, now }: Tx, id: string, values: Values) {
      await untyped(db)
        .updateTable(name)
        .set({ ...columns(values), updateTime: now })
        .where('id', '=', id)
        .execute();
    },

    async remove({ db }: Tx, id: string) {
      await untyped(db).deleteFrom(name).where('id', '=', id).execute();
    },

    /** Refuses a unique value that another record has. One that is as `stored` passes: it may predate the rule. */
    async refuseTaken({ db, lock }: Tx, id: string, values: Values, stored?: Values) {
      const group = uniqueWithin && String((stored ?? values)[uniqueWithin]);
      for (const field of fields.filter(isUnique)) {
        const value = values[field.id] as string;
        if (isEmpty(value) || value === stored?.[field.id]) continue;
        await lock(`${list.resource} ${field.id} ${group} ${fold(value)}`);
        const other = await untyped(db)
          .selectFrom(name)
          .select('id')
          .where(sameText(`${field.id}Fold`, value))
          .where('id', '!=', id)
          .$if(Boolean(group), (rows) => rows.where(sql.ref(uniqueWithin ?? ''), '=', group))
          .executeTakeFirst();
        if (other) throw invalidField(field.id, takenWording(list, field));
      }
    },
  };
}
