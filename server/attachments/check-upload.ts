import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { imageTypes } from '#contract/images';
import type { Db } from '../db/schema';
import { mediaTypeOf, signatureBytes } from '../media-type';
import { invalidField, type Refusal } from '../refusal';
import { type Attachment, bytesOf, uploadSizeOf } from './store';

/** The media type of an upload's bytes from `start` up to `end`. */
export const typeOfBytes = async (db: Db, id: string, start: number, end: number) =>
  mediaTypeOf(await buffer(bytesOf(db, id, start, Math.min(end, start + signatureBytes))));

const damaged = () =>
  invalidField('file', {
    en: 'It was damaged on its way, or on the device: its digest does not match. Send it again',
    zh: '文件在传送途中或在本机已损坏，摘要不一致，请重新发送',
  });

const noPicture = () =>
  invalidField('file', {
    en: 'A photo, a signature or a thumbnail must be a PNG, JPEG, WebP or GIF image',
    zh: '照片、签名和缩略图必须是 PNG、JPEG、WebP 或 GIF 图片',
  });

/** Reads a whole upload. Resolves with the file's media type, or with the reason not to take it. */
export async function checkUpload(db: Db, file: Attachment): Promise<string | Refusal> {
  const { id, size } = file;
  const end = uploadSizeOf(file);
  const digest = createHash('sha256');
  for await (const bytes of bytesOf(db, id, 0, end)) {
    digest.update(bytes);
    // SQLite never waits, so without this no other request would be noticed.
    await setImmediate();
  }
  if (digest.digest('hex') !== file.sha256) return damaged();

  const type = await typeOfBytes(db, id, 0, size);
  if (file.isPicture && !imageTypes.includes(type)) return noPicture();
  if (end > size && !imageTypes.includes(await typeOfBytes(db, id, size, end))) return noPicture();
  return type;
}
