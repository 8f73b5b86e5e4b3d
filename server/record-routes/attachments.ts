import { Readable } from 'node:stream';
import { attachmentApi } from '#contract/attachments';
import { imageTypes } from '#contract/images';
import { typeOfBytes } from '../attachments/check-upload';
import { type Attachment, bytesOf, factsOf, findAttachment, uploadSizeOf } from '../attachments/store';
import { receivePiece } from '../attachments/upload';
import type { Storage } from '../db/transaction';
import { StreamedFile } from '../http/downloads';
import { parseInput } from '../http/input';
import { read, type Route, type SignedInCall, streamed } from '../http/route';
import { fieldsOf, uploadOf } from '../http/uploads';
import { authorize } from '../identity/actor';
import { unknownType } from '../media-type';
import { getRecord } from '../record-types/reads';
import { getType } from '../record-types/types';
import { notFound } from '../refusal';

type FileCall = SignedInCall & { params: { id: string } };

/** A file that the caller may see, as they may if they see its record. That includes one which has been removed from it. */
async function readableFile(call: FileCall) {
  const file = await findAttachment(call.db, call.params.id);
  if (!file) throw notFound({ en: 'There is no such file', zh: '该文件不存在' });
  const type = await getType(call.db, file.typeKey);
  authorize(call.actor, type.access);
  await getRecord(call, type, file.recordId);
  return file;
}

async function arrivedFile(call: FileCall) {
  const file = await readableFile(call);
  if (!file.arrived) throw notFound({ en: 'This file is still on its way', zh: '该文件仍在传送中' });
  return file;
}

interface Range {
  offset?: number | undefined;
  length?: number | undefined;
}

/** The range that the caller asks for, of one part of an upload. Only a picture is sent under its own type. */
function download(
  { db, query: { offset = 0, length = Infinity } }: SignedInCall & { query: Range },
  { id, name }: Attachment,
  part: { start: number; end: number; type: string },
) {
  const start = part.start + offset;
  const content = Readable.from(bytesOf(db, id, start, Math.min(part.end, start + length)), {
    objectMode: false,
  });
  return new StreamedFile({ name, type: imageTypes.includes(part.type) ? part.type : unknownType, content });
}

export const attachmentRoutes = (storage: Storage): Route[] => [
  {
    // It makes its own writes, which need no receipt and no log entry.
    kind: 'read',
    endpoint: attachmentApi.sendPiece,
    async run({ actor }, request) {
      const { sendPiece } = attachmentApi;
      const { params, query } = parseInput(sendPiece, request);
      const upload = await uploadOf(request, sendPiece);
      const { about } = fieldsOf(upload, sendPiece.upload.fields);
      // What has come of a piece is kept, even if the link is cut before its end or its turn.
      return receivePiece(storage, { id: actor.id }, { ...params, ...query, bytes: upload.bytes, about });
    },
  },

  read(attachmentApi.facts, async (call) => factsOf(await readableFile(call))),

  streamed(attachmentApi.content, async (call) => {
    const file = await arrivedFile(call);
    return download(call, file, { start: 0, end: file.size, type: file.type });
  }),

  streamed(attachmentApi.thumbnail, async (call) => {
    const file = await arrivedFile(call);
    if (file.thumbnailSize === 0)
      throw notFound({ en: 'This file has no thumbnail', zh: '该文件没有缩略图' });
    const [start, end] = [file.size, uploadSizeOf(file)];
    return download(call, file, { start, end, type: await typeOfBytes(call.db, file.id, start, end) });
  }),
];
