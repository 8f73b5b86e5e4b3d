import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import { codes } from '#contract/codes';
import { dataScopes } from '#contract/roles';
import { always } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';
import { mentions } from '../../db/text';
import type { Actor } from '../access/actor';
import { usersInScope } from '../access/scope';
import { managesNotices, readableNotices } from '../notices/store';
import { wordedAs } from './worded';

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
    .where('creation.userId', 'in', db.selectFrom('users').select('id').where(usersInScope(actor)))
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

/** A match would give a withheld text away, so such an entry is found by its operator, address and title. */
export function entryMentions(db: Db, actor: Actor, keywords: string | undefined): Expression<SqlBool> {
  if (!keywords) return always;
  const titled = db
    .selectFrom('notices')
    .select('id')
    .where(mentions(['titleFold'], keywords));
  return entry.or([
    mentions(['operatorFold'], keywords),
    wordedAs(keywords),
    entry.and([
      mentions(['searchFold'], keywords),
      entry.or([
        isDisclosed(db, actor),
        mentions(['address'], keywords),
        entry('auditLog.recordId', 'in', titled),
      ]),
    ]),
  ]);
}
