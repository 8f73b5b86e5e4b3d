import { type RawBuilder, sql, type SqlBool } from 'kysely';
import type { Resource } from '#contract/sync';
import { day } from '../../clock';
import { rowsAtOnce, type Sweep } from '../../db/expiry';
import type { Db } from '../../db/schema';
import { freeRoom } from '../../db/stored-bytes';
import type { Tx } from '../../db/transaction';
import type { WriteCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { invalidField } from '../../refusal';
import { trustedAgo } from '../../trusted-time';

/** How long an image that no record holds is kept: a form may still be open, or its save queued. */
const unusedMs = 7 * day;

/** For each kind of record that can hold images, a subquery: the ids of those that an actor may see. */
export type Holders = Record<string, (db: Db, actor: Actor) => RawBuilder<string>>;

export const readableImages = (db: Db, actor: Actor, holders: Holders) =>
  db.selectFrom('images').where((image) =>
    image.or([
      image('createBy', '=', actor.id),
      ...Object.entries(holders).map(([resource, visibleIds]) =>
        image.exists(
          image
            .selectFrom('imageUses')
            .select('imageId')
            .whereRef('imageId', '=', 'images.id')
            .where('resource', '=', resource as Resource)
            .where('recordId', 'in', visibleIds(db, actor)),
        ),
      ),
    ]),
  );

const isUnused = sql<SqlBool>`not exists (select 1 from image_uses where image_id = images.id)`;

export const unusedImages = (db: Db) => db.selectFrom('images').select('id').where(isUnused);

/** Only for a write that runs alone: another could be about to hold one of them. */
export async function deleteImages(tx: Tx, ids: readonly string[]) {
  const removed = await tx.db
    .deleteFrom('images')
    .where('id', 'in', ids)
    .returning(['createBy as userId', sql<number>`octet_length(bytes)`.as('bytes')])
    .execute();
  freeRoom(tx, removed);
}

const imagesAtOnce = 4;

/** Goes through the images once, by id: those that records hold may be many, and are old too. */
export function unusedImageSweep(): Sweep {
  let lastId = '';
  return async (tx) => {
    const next = await tx.db
      .selectFrom('images')
      .select(['id', sql<SqlBool>`touched_at <= ${trustedAgo(unusedMs, tx.now)} and ${isUnused}`.as('isDue')])
      .where('id', '>', lastId)
      .orderBy('id')
      .limit(rowsAtOnce)
      .execute();
    const due = next.flatMap(({ id, isDue }) => (isDue ? id : [])).slice(0, imagesAtOnce);
    if (due.length > 0) {
      tx.runAlone();
      await deleteImages(tx, due);
    }
    lastId = due[imagesAtOnce - 1] ?? next[rowsAtOnce - 1]?.id ?? '';
    return lastId !== '';
  };
}

interface Use {
  resource: Resource;
  recordId: string;
}

export async function releaseImages({ db, now, defer }: Tx, { resource, recordId }: Use) {
  const released = await db
    .deleteFrom('imageUses')
    .where('resource', '=', resource)
    .where('recordId', '=', recordId)
    .returning('imageId')
    .execute();
  const ids = released.map(({ imageId }) => imageId);
  if (ids.length > 0) defer(db.updateTable('images').set({ touchedAt: now }).where('id', 'in', ids));
}

/** Makes these the images of a record. Holding one shows it to others, so its author must be able to read it. */
export async function holdImages(
  call: WriteCall,
  use: Use,
  ids: readonly string[],
  check: { holders: Holders; field: string },
) {
  const { db, actor } = call;
  const readable =
    ids.length > 0
      ? await readableImages(db, actor, check.holders).select('id').where('id', 'in', ids).execute()
      : [];
  if (readable.length < ids.length) {
    throw invalidField(check.field, {
      en: 'An image is no longer on the server. Remove it and add it again',
      zh: '有图片已不在服务器上，请删除后重新添加',
    });
  }
  await releaseImages(call, use);
  if (ids.length > 0)
    await db
      .insertInto('imageUses')
      .values(ids.map((imageId) => ({ ...use, imageId })))
      .execute();
}
