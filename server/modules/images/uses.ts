import type { RawBuilder } from 'kysely';
import type { Resource } from '#contract/sync';
import { day } from '../../clock';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import type { WriteCall } from '../../http/route';
import { invalidField } from '../../refusal';
import type { Actor } from '../access/actor';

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

export const unusedImages = (db: Db) =>
  db.selectFrom('images').select('id').where('id', 'not in', db.selectFrom('imageUses').select('imageId'));

export const removeUnusedImages = ({ db, now }: Tx) =>
  db
    .deleteFrom('images')
    .where('id', 'in', unusedImages(db).where('touchedAt', '<=', now - unusedMs))
    .execute();

interface Use {
  resource: Resource;
  recordId: string;
}

export async function releaseImages({ db, now }: Tx, { resource, recordId }: Use) {
  const released = await db
    .deleteFrom('imageUses')
    .where('resource', '=', resource)
    .where('recordId', '=', recordId)
    .returning('imageId')
    .execute();
  const ids = released.map(({ imageId }) => imageId);
  if (ids.length > 0) await db.updateTable('images').set({ touchedAt: now }).where('id', 'in', ids).execute();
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
