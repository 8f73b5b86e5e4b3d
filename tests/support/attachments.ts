import { createHash, randomBytes } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import { attachmentApi } from '#contract/attachments';
import { faultReports } from './record-types';

/** A type with a field of each kind that holds files. */
export const picturedReports = {
  ...faultReports,
  fields: [
    ...faultReports.fields,
    { id: 'photos', kind: 'photos', label: { en: 'Photos', zh: '照片' }, listed: true },
    { id: 'papers', kind: 'files', label: { en: 'Papers', zh: '文件' }, listed: true },
    { id: 'signed', kind: 'signature', label: { en: 'Signed by', zh: '签字' } },
  ],
};

/** Bytes that begin as a JPEG does, and that no compression shortens. */
export const jpegOf = (size: number) =>
  Buffer.concat([Buffer.from('ffd8ffe0', 'hex'), randomBytes(size - 4)]);

/** A file with a new id: its bytes, what an upload says `about` it, and what a device stores as `picked`. */
export function fileOf(content: Buffer, { name = 'pole.jpg', thumbnail = Buffer.alloc(0) } = {}) {
  const id = uuid();
  const upload = Buffer.concat([content, thumbnail]);
  const sha256 = createHash('sha256').update(upload).digest('hex');
  const stored = (bytes: Buffer) => ({ bytes: new Uint8Array(bytes).buffer, type: 'image/jpeg' });
  return {
    id,
    content,
    thumbnail,
    upload,
    about: { name, size: content.length, thumbnailSize: thumbnail.length, sha256 },
    picked: {
      id,
      name,
      sha256,
      content: stored(content),
      thumbnail: thumbnail.length > 0 ? stored(thumbnail) : undefined,
    },
  };
}

export const photoOf = (size = 5000, thumbnailSize = 500) =>
  fileOf(jpegOf(size), { thumbnail: jpegOf(thumbnailSize) });

/** The input of `attachmentApi.sendPiece` for a range of a file; by default, all of it. */
export const pieceOf = (
  { id, upload, about }: ReturnType<typeof fileOf>,
  offset = 0,
  end = upload.length,
) => ({
  params: { id },
  query: { offset },
  file: new File([upload.subarray(offset, end)], 'piece'),
  fields: offset === 0 ? { about } : {},
});

/** Uploads a small file as a session of `scene`, which has added its id to a record. */
export const uploadFile = (session, file) => session.must(attachmentApi.sendPiece, pieceOf(file));

/** The bytes that the server has of a file. */
export async function downloadFile(session, id: string, part = 'content', query = {}) {
  const file = await session.must(attachmentApi[part], { params: { id }, query });
  return Buffer.from(await file.arrayBuffer());
}
