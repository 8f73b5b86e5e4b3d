import { fileTooLarge, type UploadFacts } from '#contract/attachments';
import { codes } from '#contract/codes';
import { limits } from '#contract/limits';
import { resourceOfType } from '#contract/records/names';
import { takeRoom } from '../db/stored-bytes';
import { type Storage, transactAs, type Tx } from '../db/transaction';
import type { Caller } from '../db/write-queue';
import { invalidField, notFound, Refusal, ruleBroken } from '../refusal';
import { checkUpload } from './check-upload';
import { type Attachment, dropUpload, fileAllowance, findAttachment, lockOf, uploadSizeOf } from './store';

// Each piece is a short ordinary write, with no log entry and no receipt: its offset makes a repeat harmless. Nothing
// here asks about the record. It was accepted with this file in it, whatever has become of it since.

export interface Piece {
  id: string;
  offset: number;
  bytes: Buffer;
  about?: UploadFacts | undefined;
}

const notClaimed = () =>
  notFound({
    en: 'No record has this file from you. Its record may have been deleted for good',
    zh: '没有记录包含你添加的这个文件，其所属记录可能已被彻底删除',
  });

const notAPiece = () =>
  invalidField('file', {
    en: `A piece must end within its file, and have at least ${limits.smallestPieceBytes} bytes unless it is the last`,
    zh: `分片不能超出文件末尾，且除最后一片外不能少于 ${limits.smallestPieceBytes} 字节`,
  });

/** Starts an upload, in place of any unfinished one of other content. */
async function begin(tx: Tx, file: Attachment, about: UploadFacts): Promise<Attachment> {
  if (file.arrived)
    throw ruleBroken({ en: 'This file has arrived with other content', zh: '该文件已上传，且内容不同' });
  if (about.size > limits.fileBytes) throw new Refusal(413, codes.malformed, fileTooLarge);
  if (file.sha256) await dropUpload(tx, file);
  await takeRoom(tx, file.createBy, uploadSizeOf(about), fileAllowance);
  const begun = { ...about, received: 0, lastPieceTime: tx.now };
  await tx.db.updateTable('attachments').set(begun).where('id', '=', file.id).execute();
  return { ...file, ...begun };
}

/** Stores what is new in a piece. One that would leave a gap is passed over. */
async function store(tx: Tx, userId: string, { id, offset, bytes, about }: Piece): Promise<Attachment> {
  const found = await findAttachment(tx.db, id);
  if (found?.createBy !== userId) throw notClaimed();
  const isOther =
    about &&
    (about.sha256 !== found.sha256 ||
      about.size !== found.size ||
      about.thumbnailSize !== found.thumbnailSize);
  const file = isOther ? await begin(tx, found, about) : found;
  if (!file.sha256 && offset === 0)
    throw invalidField('about', { en: 'The first piece must bring “about”', zh: '第一个分片必须附带 about' });

  const end = offset + bytes.length;
  if (offset > file.received || end <= file.received) return file;
  if (end > uploadSizeOf(file) || (end < uploadSizeOf(file) && bytes.length < limits.smallestPieceBytes))
    throw notAPiece();
  await tx.db
    .insertInto('attachmentPieces')
    .values({
      attachmentId: id,
      startAt: file.received,
      endAt: end,
      bytes: bytes.subarray(file.received - offset),
    })
    .execute();
  await tx.db
    .updateTable('attachments')
    .set({ received: end, lastPieceTime: tx.now })
    .where('id', '=', id)
    .execute();
  return { ...file, received: end };
}

/** Takes a piece of an upload from `caller`, and once it has them all, the file. */
export async function receivePiece(storage: Storage, caller: Caller, piece: Piece) {
  const { id } = piece;
  const inTurn = <T>(work: (tx: Tx) => Promise<T>) =>
    transactAs(storage, { kind: 'ordinary', locks: [lockOf(id)], caller }, work);

  const file = await inTurn((tx) => store(tx, caller.id, piece));
  const { received } = file;
  if (file.arrived || !file.sha256 || received < uploadSizeOf(file))
    return { received, arrived: file.arrived === 1 };

  // Between the two writes, so that nobody waits for it. If the server stops here, the next request comes back to it.
  const verdict = await checkUpload(storage.db, file);
  const standing = await inTurn(async (tx) => {
    const present = await findAttachment(tx.db, id);
    if (!present) throw notClaimed();
    if (present.arrived || present.sha256 !== file.sha256 || present.received !== received) return present;
    if (verdict instanceof Refusal) return dropUpload(tx, present).then(() => verdict);
    const arrival = { type: verdict, arrived: 1, lastPieceTime: null } as const;
    await tx.db.updateTable('attachments').set(arrival).where('id', '=', id).execute();
    tx.stamp(resourceOfType(file.typeKey), [file.recordId]);
    return { ...present, ...arrival };
  });
  if (standing instanceof Refusal) throw standing;
  return { received: standing.received, arrived: standing.arrived === 1 };
}
