import { randomBytes } from 'node:crypto';
import { type Compilable, sql } from 'kysely';
import { v7 as uuid } from 'uuid';
import type { OptionList, Resource } from '#contract/sync';
import { invalidField } from '../refusal';
import { batches } from './batches';
import type { Db } from './schema';

export const latestRevision = (db: Db) =>
  db.selectFrom('revisions').select(['revision', 'tag']).orderBy('revision', 'desc').limit(1);

/** Where a stamp is filed. One that matters to a single user is kept apart, so that it costs the others nothing. */
export const trailOf = (resource: Resource | OptionList, userId?: string) =>
  userId ? `${resource} ${userId}` : resource;

/** Takes the next revision and files the stamps under it. These must run in commit order, or a cursor skips a change. */
export function revisionStatements(db: Db, time: number, stamped: Map<string, Set<string>>): Compilable[] {
  const latest = sql<number>`(select coalesce(max(revision), 0) from revisions)`;
  const tag = randomBytes(9).toString('base64url');
  const stamps = [...stamped].flatMap(([resource, ids]) => [...ids].map((id) => sql`(${resource}, ${id})`));
  return [
    db.insertInto('revisions').values({ revision: sql`${latest} + 1`, time, tag }),
    ...[...batches(stamps)].map((batch) =>
      db
        .insertInto('changes')
        .columns(['resource', 'id', 'revision'])
        // Without a `where`, SQLite would read `on conflict` as part of a join.
        .expression(sql`select *, ${latest} from (values ${sql.join(batch)}) as stamps where true`)
        .onConflict((conflict) => conflict.columns(['resource', 'id']).doUpdateSet({ revision: latest })),
    ),
  ];
}

export const idTaken = () =>
  invalidField('id', {
    en: 'A record with this id exists, or existed and was deleted',
    zh: '该 ID 的记录已存在，或曾经存在且已被删除',
  });

/** The id of a new record: the client's if it brought one that was never used, so nothing is revived. */
export async function claimId(db: Db, resource: Resource, wanted: string | null | undefined) {
  if (!wanted) return uuid();
  const used = await db
    .selectFrom('changes')
    .select('id')
    .where('resource', '=', resource)
    .where('id', '=', wanted)
    .executeTakeFirst();
  if (!used) return wanted;
  throw idTaken();
}
