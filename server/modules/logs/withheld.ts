import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { codes } from '#contract/codes';
import { holds } from '#contract/permissions';
import { isTypeResource } from '#contract/records/names';
import { type RecordKind, recordKinds } from '#contract/records/registry';
import { dataScopes } from '#contract/roles';
import { always } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';
import type { Actor } from '../../identity/actor';
import { byReach, idsWhere, readableBy } from '../../records/scope';
import { actingWith } from '../access/scope';
import { managesNotices, readableNotices } from '../notices/store';
import { peopleInScope } from './scope';

// Anyone who reads the log learns who did what to which record. The values are only for those who may list it.

const entry = expressionBuilder<Tables, 'auditLog'>();

/** A deleted notice has no department any more, so it goes by whether its author is in scope. */
const deletedNoticesInScope = (db: Db, actor: Actor, kind: RecordKind) =>
  db
    .selectFrom('auditLog as creation')
    .select('creation.recordId')
    .where('creation.resource', '=', kind.resource)
    .where('creation.action', 'like', 'POST %')
    .where('creation.outcome', '=', codes.success)
    .where('creation.userId', 'in', peopleInScope(db, actor))
    .where('creation.recordId', 'not in', idsWhere(kind, always));

const isOther = ({ resource }: RecordKind) => entry('auditLog.resource', '!=', resource);
const isAbout = (ids: Expression<unknown>) => entry('auditLog.recordId', 'in', ids as Expression<string>);

/** Whether the actor may see this kind's values in an entry. Nothing if they may in all of them. */
function disclosureOf(db: Db, actor: Actor, kind: RecordKind) {
  if (kind.resource === 'notices') {
    const manages = managesNotices(actor);
    if (manages && actor.dataScope === dataScopes.everything) return undefined;
    const deleted = manages ? [isAbout(deletedNoticesInScope(db, actor, kind))] : [];
    return entry.or([isOther(kind), isAbout(readableNotices(db, actor)), ...deleted]);
  }
  if (isTypeResource(kind.resource) || !kind.access || holds(actor, kind.access)) return undefined;
  // Everyone may see their own profile, and an entry that names no record holds only counts.
  return isOther(kind).or('auditLog.recordId', '=', actor.id).or('auditLog.recordId', 'is', null);
}

/** Whether the actor may see a type's record, or could before it was deleted. `id` is a value or a column. */
const isReadable = (db: Db, actor: Actor, type: RecordKind, id: unknown) =>
  entry.or(
    (['records', 'formerRecords'] as const).map((table) =>
      entry.exists(
        db
          .selectFrom(table)
          .select('id')
          .where(sql<SqlBool>`${sql.ref(`${table}.id`)} = ${id}`)
          .where(readableBy(actor, type, { table })),
      ),
    ),
  );

/** For a record that an entry's values link to. */
export async function isRecordReadable(db: Db, actor: Actor, resource: string, id: string) {
  const type = recordKinds.get(resource);
  if (!type) return false;
  const { rows } = await sql`select 1 where ${isReadable(db, actor, type, id)}`.execute(db);
  return rows.length > 0;
}

/** The entries that are not about a type's record beyond the actor's sight. Even its title is one of its values. */
export function aboutReadableRecords(db: Db, actor: Actor): Expression<SqlBool> {
  const types = recordKinds.all().filter(({ resource }) => isTypeResource(resource));
  const narrowed = types.filter((type) => readableBy(actor, type) !== always);
  if (narrowed.length === 0) return always;
  const partly = narrowed.filter(({ access = [] }) => holds(actor, access));
  return entry.or([
    entry(
      'auditLog.resource',
      'not in',
      narrowed.map(({ resource }) => resource),
    ),
    entry('auditLog.recordId', 'is', null),
    ...byReach(partly, ({ access = '' }) => actingWith(actor, access).dataScope).map(({ first, resources }) =>
      entry.and([
        entry('auditLog.resource', 'in', resources),
        isReadable(db, actor, first, sql.ref('auditLog.recordId')),
      ]),
    ),
  ]);
}

/** Whether the actor may see an entry's changed values. */
export function isDisclosed(db: Db, actor: Actor): Expression<SqlBool> {
  if (actor.isRoot) return always;
  const kinds = recordKinds.all();
  return entry.and([
    // Nobody may list a kind of record that is gone.
    entry(
      'auditLog.resource',
      'in',
      kinds.map(({ resource }) => resource),
    ),
    ...kinds.flatMap((kind) => disclosureOf(db, actor, kind) ?? []),
  ]);
}
