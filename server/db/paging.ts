import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import type { Page } from '#contract/lists';
import type { Db, Tables } from './schema';

type Direction = 'ASC' | 'DESC';
type Rows<Table extends keyof Tables, Row> = SelectQueryBuilder<Tables, Table, Row>;

export interface PageQuery<Field> {
  pageNum: number;
  pageSize: number;
  field?: Field | undefined;
  direction?: Direction | undefined;
}

export interface Order<Field extends string> {
  unsorted: [Field, Direction];
  /** The column or expression that sorts each field that can be empty. Any other sorts by the column of its name. */
  emptyLast: Partial<Record<Field, string | Expression<unknown>>>;
  /** The column that settles ties in a field before the id does. */
  thenBy?: Partial<Record<Field, string>>;
}

/** The condition that every row meets. */
export const always = sql<SqlBool>`true`;

/** Leaves `always` out: SQLite counts a whole table without visiting its rows, but only if there is no `where`. */
export const whereAll = <Table extends keyof Tables, Row>(
  rows: Rows<Table, Row>,
  ...conditions: Expression<SqlBool>[]
) => conditions.reduce((narrowed, one) => (one === always ? narrowed : narrowed.where(one)), rows);

/** The filter for a query's flag: the condition for 1, its opposite for 0, and none without it. */
export function flagged(condition: Expression<SqlBool>, flag: 0 | 1 | undefined) {
  if (flag === undefined) return always;
  return flag ? condition : sql<SqlBool>`not (${condition})`;
}

export const without = <Table extends keyof Tables, Row>(
  rows: Rows<Table, Row>,
  except?: Expression<SqlBool>,
) => (except ? rows.where(sql<SqlBool>`(${except}) is not true`) : rows);

/** Sorts by the field that the query names, or else as `order` has it. Ties go by id, in the same direction. */
export function inOrder<Table extends keyof Tables, Row, Field extends string>(
  rows: Rows<Table, Row>,
  query: Pick<PageQuery<Field>, 'field' | 'direction'>,
  order: Order<NoInfer<Field>>,
) {
  const [field, direction] = query.field ? [query.field, query.direction] : order.unsorted;
  const way = direction === 'DESC' ? sql`desc` : sql`asc`;
  const next = order.thenBy?.[field];
  const sorter = order.emptyLast[field];
  const nullable = typeof sorter === 'string' ? sql.ref(sorter) : sorter;

  return (
    rows
      // Asking for `nulls last` where there can be none would cost PostgreSQL the index.
      .orderBy(nullable ? sql`${nullable} ${way} nulls last` : sql`${sql.ref(field)} ${way}`)
      .$if(next !== undefined, (ordered) => ordered.orderBy(sql`${sql.ref(next ?? '')} ${way}`))
      .orderBy(sql`id ${way}`)
  );
}

/** `except` is for a few rows that an index finds: they are counted and taken off, which spares testing every row. */
export async function selectPage<Table extends keyof Tables, Row, Field extends string>(
  rows: Rows<Table, Row>,
  query: PageQuery<Field>,
  order: Order<NoInfer<Field>>,
  except?: Expression<SqlBool>,
): Promise<Page<Row>> {
  const list = await inOrder(without(rows, except), query, order)
    // SQLite plans a query anew each time that its limit is bound.
    .limit(sql.lit(query.pageSize))
    .offset((query.pageNum - 1) * query.pageSize)
    .execute();
  // A first page that is not full is the whole list.
  if (query.pageNum === 1 && list.length < query.pageSize) return { list, total: list.length };
  return { list, total: await countOf(rows, except) };
}

const count = sql<number>`count(*)`;

export async function countOf<Table extends keyof Tables, Row>(
  rows: Rows<Table, Row>,
  except?: Expression<SqlBool>,
) {
  const bare = rows.clearSelect().clearOrderBy();
  const counting = except
    ? bare.where(except).select(sql<number>`${bare.select(count.as('whole'))} - count(*)`.as('total'))
    : bare.select(count.as('total'));
  const { total } = await counting.$castTo<{ total: number }>().executeTakeFirstOrThrow();
  return total;
}

/** Whether a table has a row with this id, whoever may see it. */
export async function hasRow(db: Db, table: keyof Tables, id: string) {
  const { rows } = await sql`select id from ${sql.table(table)} where id = ${id}`.execute(db);
  return rows.length > 0;
}
