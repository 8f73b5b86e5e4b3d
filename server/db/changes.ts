import { randomBytes } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import type { Resource } from '#contract/sync';
import { invalidField } from '../refusal';
import { batches } from './batches';
import type { Db } from './schema';

export const latestRevision = (db: Db) =>
  db.selectFrom('revisions').select(['revision', 'tag']).orderBy('revision', 'desc').limit(1);

/** Where a stamp is filed. One that matters to a single user is kept apart, so that it costs the others nothing. */
export const trailOf = (resource: Resource, userId?: string) => (userId ? `${resource} ${userId}` : resource);

/** The caller holds the write lock, so revisions commit in order and a cursor never skips one. */
export async function writeRevision(db: Db, time: number, stamped: Map<string, Set<string>>) {
  const latest = await latestRevision(db).executeTakeFirst();
  const revision = (latest?.revision ?? 0) + 1;
  await db
    .insertInto('revisions')
    .values({ revision, time, tag: randomBytes(9).toString('base64url') })
    .execute();

  const rows = [...stamped].flatMap(([resource, ids]) => [...ids].map((id) => ({ resource, id, revision })));
  for (const batch of batches(rows)) {
    await db
      .insertInto('changes')
      .values(batch)
      .onConflict((conflict) => conflict.columns(['resource', 'id']).doUpdateSet({ revision }))
      .execute();
  }
}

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
  throw invalidField('id', {
    en: 'A record with this id exists, or existed and was deleted',
    zh: '该 ID 的记录已存在，或曾经存在且已被删除',
  });
}
