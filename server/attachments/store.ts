import type { Selectable } from 'kysely';
import type { FileFacts } from '#contract/fields/attachments';
import { limits } from '#contract/limits';
import type { Db, Tables } from '../db/schema';
import { type Allowance, freeRoom } from '../db/stored-bytes';
import type { Tx } from '../db/transaction';

export type Attachment = Selectable<Tables['attachments']>;

export const findAttachment = (db: Db, id: string) =>
  db.selectFrom('attachments').selectAll().where('id', '=', id).executeTakeFirst();

/** Whatever changes an upload holds this lock. */
export const lockOf = (id: string) => `attachment ${id}`;

export const uploadSizeOf = ({ size, thumbnailSize }: Pick<Attachment, 'size' | 'thumbnailSize'>) =>
  size + thumbnailSize;

export const factsOf = ({ name, type, size, thumbnailSize, arrived }: Attachment): FileFacts =>
  arrived
    ? { name, type, size, thumbnailSize, arrived: true }
    : { name: '', type: '', size: 0, thumbnailSize: 0, arrived: false };

const gigabytes = limits.fileBytesOfAccount / 1e9;

/** A crew's photos are its work, so they have an allowance apart from that of chat and notices. */
export const fileAllowance: Allowance = {
  keyOf: (userId) => `files of ${userId}`,
  bytes: limits.fileBytesOfAccount,
  noRoom: {
    en: `An account may add at most ${gigabytes} GB of files to records, and there is no room for this. Files go when the bin lets go of their record`,
    zh: `每个账号最多可向记录添加 ${gigabytes} GB 的文件，剩余空间不足。记录从回收站清除后，其文件才会释放`,
  },
};

/** Takes a file back to where it was before its first piece. */
export async function dropUpload(tx: Tx, file: Attachment) {
  await tx.db.deleteFrom('attachmentPieces').where('attachmentId', '=', file.id).execute();
  const blank = { name: '', sha256: '', size: 0, thumbnailSize: 0, received: 0, lastPieceTime: null };
  await tx.db.updateTable('attachments').set(blank).where('id', '=', file.id).execute();
  freeRoom(tx, [{ userId: file.createBy, bytes: uploadSizeOf(file) }], fileAllowance);
}

/** An upload's bytes from `start` up to `end`, of which about 1 MB is in memory at a time. */
export async function* bytesOf(db: Db, id: string, start: number, end: number) {
  for (let at = start; at < end;) {
    const pieces = await db
      .selectFrom('attachmentPieces')
      .select(['startAt', 'endAt', 'bytes'])
      .where('attachmentId', '=', id)
      .where('endAt', '>', at)
      // The key has only where a piece ends.
      .where('endAt', '<=', at + 2 * limits.pieceBytes)
      .where('startAt', '<', end)
      .orderBy('endAt')
      .execute();
    if (pieces.length === 0) throw new Error(`The bytes of file ${id} have gone`);
    for (const { startAt, endAt, bytes } of pieces) {
      yield bytes.subarray(at - startAt, Math.min(end, endAt) - startAt);
      at = endAt;
    }
  }
}
