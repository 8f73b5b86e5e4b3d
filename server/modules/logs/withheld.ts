import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import { codes } from '#contract/codes';
import { dataScopes } from '#contract/roles';
import { always } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';
import type { Actor } from '../../identity/actor';
import { managesNotices, readableNotices } from '../notices/store';
import { peopleInScope } from './scope';

const entry = expressionBuilder<Tables, 'auditLog'>();

/** What an entry about a notice keeps from a reader who may not read that notice. */
export const withheldFields = new Set(['content', 'targetUserIds', 'recipients']);

/** A deleted notice has no department any more, so it goes by whether its author is in scope. */
const deletedNoticesInScope = (db: Db, actor: Actor) =>
  db
    .selectFrom('auditLog as creation')
    .select('creation.recordId')
    .where('creation.resource', '=', 'notices')
    .where('creation.action', '=', 'POST /notices')
    .where('creation.outcome', '=', codes.success)
    .where('creation.userId', 'in', peopleInScope(db, actor))
    .where('creation.recordId', 'not in', db.selectFrom('notices').select('id'));

/** Whether the actor may see all of an entry's changes. */
export function isDisclosed(db: Db, actor: Actor): Expression<SqlBool> {
  const manages = managesNotices(actor);
  if (manages && actor.dataScope === dataScopes.everything) return always;
  return entry.or([
    entry('auditLog.resource', '!=', 'notices'),
    entry('auditLog.recordId', 'in', readableNotices(db, actor)),
    ...(manages ? [entry('auditLog.recordId', 'in', deletedNoticesInScope(db, actor))] : []),
  ]);
}
