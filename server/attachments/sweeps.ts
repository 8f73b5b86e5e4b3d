import { limits } from '#contract/limits';
import { day } from '../clock';
import type { Sweep } from '../db/expiry';
import { freeRoom } from '../db/stored-bytes';
import { trustedAgo } from '../trusted-time';
import { dropUpload, fileAllowance, findAttachment, lockOf, uploadSizeOf } from './store';

// Each takes one file to a commit, since a file can be large.

/** Drops the pieces of an upload that has stopped. Its device may still come back, and then starts again. */
export const dropAbandonedUploads: Sweep = async (tx) => {
  const abandoned = await tx.db
    .selectFrom('attachments')
    .select(['id', 'lastPieceTime'])
    .where('lastPieceTime', '<=', trustedAgo(limits.unfinishedUploadDays * day, tx.now))
    .limit(1)
    .executeTakeFirst();
  if (!abandoned) return false;
  await tx.lock(lockOf(abandoned.id));
  const file = await findAttachment(tx.db, abandoned.id);
  if (file?.lastPieceTime === abandoned.lastPieceTime) await dropUpload(tx, file);
  return true;
};

/** Removes the files of the records that the bin has let go of. */
export const removeFilesOfGoneRecords: Sweep = async (tx) => {
  const { db } = tx;
  const left = await db
    .selectFrom('attachments')
    .select((file) => [
      'id',
      'binTime',
      file
        .exists(file.selectFrom('records').select('id').whereRef('records.id', '=', 'recordId'))
        .as('isRestored'),
    ])
    .where('binTime', 'is not', null)
    .where((file) =>
      file.not(file.exists(file.selectFrom('bin').select('id').whereRef('bin.id', '=', 'recordId'))),
    )
    .orderBy('binTime')
    .limit(1)
    .executeTakeFirst();
  if (!left) return false;

  if (left.isRestored) {
    // Unless it has just been deleted again.
    await db
      .updateTable('attachments')
      .set({ binTime: null })
      .where('id', '=', left.id)
      .where('binTime', '=', left.binTime)
      .execute();
    return true;
  }
  await tx.lock(lockOf(left.id));
  const removed = await db.deleteFrom('attachments').where('id', '=', left.id).returningAll().execute();
  freeRoom(
    tx,
    removed.map((file) => ({ userId: file.createBy, bytes: uploadSizeOf(file) })),
    fileAllowance,
  );
  return true;
};
