import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import type { Changes, OptionList, Resource } from '#contract/sync';
import { latestRevision, trailOf } from '../../db/changes';
import type { Db, Tables } from '../../db/schema';
import { type Position, readCursor, scopeName, writeCursor } from './cursor';
import { totalAt } from './totals';

interface Collection<Table extends keyof Tables, Stored, Row> {
  resource: Resource | OptionList;
  /** The records that the caller may see. */
  visible: SelectQueryBuilder<Tables, Table, Stored>;
  /** Differs whenever that set, or what `present` shows of a row, changes by anything other than a stamp. */
  scopeKey?: string;
  /** Differs whenever rows have changed without a stamp. A cursor from before that is refused. */
  shape?: string | undefined;
  /** How many the caller sees, or a query that is quicker to count than `visible`. */
  total?: number | SelectQueryBuilder<Tables, Table, Stored>;
  /** A few rows of `total` that the caller does not see, and that an index finds. */
  except?: Expression<SqlBool> | undefined;
  /** Also follows what was stamped for this user alone. */
  userId?: string;
  present: (stored: Stored[]) => Row[] | Promise<Row[]>;
}

const after = ({ revision, id }: Position) =>
  id === undefined
    ? sql<SqlBool>`changes.revision > ${revision}`
    : sql<SqlBool>`(changes.revision, changes.id) > (${revision}, ${id})`;

/**
 * The next page of what changed. It needs no transaction: whatever is written meanwhile gets a
 * revision past `head`, and so comes with a later call.
 */
export async function changesSince<Table extends keyof Tables, Stored, Row extends { id: string }>(
  db: Db,
  { cursor, limit }: { cursor?: string | undefined; limit: number },
  {
    resource,
    visible,
    scopeKey = '',
    shape,
    total = visible,
    except,
    userId,
    present,
  }: Collection<Table, Stored, Row>,
): Promise<Changes<Row>> {
  const view = `${resource} ${scopeKey}${shape ? ` ${shape}` : ''}`;
  const read = cursor ? await readCursor(db, cursor, view) : undefined;
  const head = await latestRevision(db).executeTakeFirstOrThrow();
  const from = read ?? { floor: head.revision, revision: 0 };

  const isVisible = visible
    .clearSelect()
    .select(sql`1`.as('one'))
    .where(sql<SqlBool>`id = changes.id`);
  const found = await db
    .selectFrom('changes')
    .select(['id', 'revision'])
    .where('resource', 'in', [...new Set([resource, trailOf(resource, userId)])])
    .where(after(from))
    .where('revision', '<=', head.revision)
    .where((change) => change('revision', '>', from.floor).or(change.exists(isVisible)))
    .orderBy('revision')
    .orderBy('id')
    .limit(limit + 1)
    .execute();

  const page = found.slice(0, limit);
  const ids = page.map((change) => change.id);
  const stored = ids.length > 0 ? await visible.where(sql<SqlBool>`id in (${sql.join(ids)})`).execute() : [];
  const rows = await present(stored);
  const kept = new Set(rows.map((row) => row.id));
  const count = async () => (typeof total === 'number' ? total : totalAt(db, head.tag, total, except));
  const stoppedAt = found.length > limit ? page.at(-1) : undefined;

  return {
    rows,
    removed: ids.filter((id) => !kept.has(id)),
    cursor: writeCursor(head, view, stoppedAt && { floor: from.floor, ...stoppedAt }),
    more: stoppedAt !== undefined,
    // A device cannot tell a new row from a changed one without reading its whole copy.
    total: !cursor || ids.length > 0 ? await count() : undefined,
    scope: scopeName(scopeKey),
  };
}
