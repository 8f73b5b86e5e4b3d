import { codes } from '#contract/codes';
import type { Endpoint, UploadLimit } from '#contract/endpoint';
import { invalidField, Refusal } from '../refusal';
import type { ApiRequest } from './input';

export interface Upload {
  name: string;
  bytes: Buffer;
}

/** Room for the boundaries and headers around the file. */
const envelopeBytes = 10_000;

const noFile = () =>
  invalidField('file', {
    en: 'Send the whole file as the multipart field “file”',
    zh: '请通过 multipart 的 file 字段上传完整的文件',
  });

async function receive(request: ApiRequest, limit: UploadLimit): Promise<Upload> {
  const tooLarge = () => new Refusal(413, codes.malformed, limit.tooLarge);
  if (Number(request.headers['content-length']) > limit.bytes + envelopeBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  try {
    const part = await request.file({
      limits: { fileSize: limit.bytes, fields: 10, fieldSize: 1000 },
    });
    if (part?.fieldname !== 'file') throw noFile();
    // Left alone, the parser would read to the end of a file of any size.
    part.file.on('limit', () => part.file.destroy(tooLarge()));
    for await (const chunk of part.file) chunks.push(chunk as Buffer);
    if (part.file.truncated) throw tooLarge();
    // The name reaches the audit log.
    const name = (part.filename || '').replaceAll(/[\p{Cc}\p{Cs}]/gu, '');
    return { name: Array.from(name).slice(-200).join(''), bytes: Buffer.concat(chunks) };
  } catch (error) {
    throw error instanceof Refusal ? error : noFile();
  }
}

const received = new WeakMap<ApiRequest, Promise<Upload>>();

/** The request's file. It is read from the connection at the first call, so only once it is wanted. */
export function uploadOf(request: ApiRequest, endpoint: Endpoint) {
  if (!endpoint.upload) throw new TypeError(`${endpoint.path} takes no file`);
  const upload = received.get(request) ?? receive(request, endpoint.upload);
  received.set(request, upload);
  return upload;
}
