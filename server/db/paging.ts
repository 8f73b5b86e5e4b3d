import { type SelectQueryBuilder, sql } from 'kysely';
import type { Page } from '#contract/lists';
import type { Tables } from './schema';

type Direction = 'ASC' | 'DESC';

interface PageQuery<Field> {
  pageNum: number;
  pageSize: number;
  field?: Field | undefined;
  direction?: Direction | undefined;
}

export interface Order<Field extends string> {
  unsorted: [Field, Direction];
  /** The sort column of each field that can be empty. Any other field sorts by the column of its name. */
  emptyLast: Partial<Record<Field, string>>;
}

export async function selectPage<Table extends keyof Tables, Row, Field extends string>(
  rows: SelectQueryBuilder<Tables, Table, Row>,
  query: PageQuery<Field>,
  order: Order<NoInfer<Field>>,
): Promise<Page<Row>> {
  const [field, direction] = query.field ? [query.field, query.direction] : order.unsorted;
  const way = direction === 'DESC' ? sql`desc` : sql`asc`;
  const nullable = order.emptyLast[field];

  const list = await rows
    // Asking for `nulls last` where there can be none would cost PostgreSQL the index.
    .orderBy(nullable ? sql`${sql.ref(nullable)} ${way} nulls last` : sql`${sql.ref(field)} ${way}`)
    .orderBy(sql`id ${way}`)
    .limit(query.pageSize)
    .offset((query.pageNum - 1) * query.pageSize)
    .execute();
  return { list, total: await countOf(rows) };
}

export async function countOf<Table extends keyof Tables, Row>(rows: SelectQueryBuilder<Tables, Table, Row>) {
  const { total } = await rows
    .clearSelect()
    .select(sql<number>`count(*)`.as('total'))
    .$castTo<{ total: number }>()
    .executeTakeFirstOrThrow();
  return total;
}
