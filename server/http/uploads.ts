import type { Multipart, MultipartFile } from '@fastify/multipart';
import type * as z from 'zod/mini';
import { codes } from '#contract/codes';
import type { Endpoint, UploadLimit } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { invalidField, Refusal, validated } from '../refusal';
import type { ApiRequest } from './input';

export interface Upload {
  name: string;
  bytes: Buffer;
  /** Those of the endpoint's further fields that were sent, still as JSON. */
  fields: Record<string, string>;
}

/** Room for the boundaries and headers around the file. */
const envelopeBytes = 10_000;

const noFile = () =>
  invalidField('file', {
    en: 'Send the whole file as the multipart field “file”',
    zh: '请通过 multipart 的 file 字段上传完整的文件',
  });

const namesOf = ({ fields }: UploadLimit) => Object.keys(fields?.shape ?? {});

const tooLong = (name: string) =>
  invalidField(name, {
    en: `“${name}” is longer than ${limits.uploadFieldBytes / 1000} kB`,
    zh: `“${name}”不能超过 ${limits.uploadFieldBytes / 1000} kB`,
  });

/** `leastIfCut`: a file that breaks off after so many bytes counts as ending there. */
async function bytesOf(file: MultipartFile['file'], tooLarge: () => Refusal, leastIfCut = Infinity) {
  // Left alone, the parser would read to the end of a file of any size.
  file.on('limit', () => file.destroy(tooLarge()));
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of file as AsyncIterable<Buffer>) chunks.push(chunk);
  } catch (error) {
    const bytes = Buffer.concat(chunks);
    if (error instanceof Refusal || bytes.length < leastIfCut) throw error;
    return { bytes, isCut: true };
  }
  if (file.truncated) throw tooLarge();
  return { bytes: Buffer.concat(chunks), isCut: false };
}

/** A further field. It comes as a file where the client has sent a blob, or `curl -F name=@path`. */
async function jsonIn(part: Multipart) {
  const refusal = () => tooLong(part.fieldname);
  if (part.type === 'file') {
    const { bytes } = await bytesOf(part.file, refusal);
    if (bytes.length > limits.uploadFieldBytes) throw refusal();
    return new TextDecoder().decode(bytes);
  }
  if (part.valueTruncated) throw refusal();
  // The parser has already read a field that calls itself JSON.
  return typeof part.value === 'string' ? part.value : JSON.stringify(part.value);
}

async function receive(request: ApiRequest, limit: UploadLimit): Promise<Upload> {
  const tooLarge = () => new Refusal(413, codes.malformed, limit.tooLarge);
  const names = namesOf(limit);
  const mostBytes = limit.bytes + envelopeBytes + names.length * limits.uploadFieldBytes;
  if (Number(request.headers['content-length']) > mostBytes) throw tooLarge();

  async function fileIn({ fieldname, file, filename }: MultipartFile) {
    if (fieldname !== 'file') throw noFile();
    const { bytes, isCut } = await bytesOf(file, tooLarge, limit.leastIfCut);
    // The name reaches the audit log.
    const name = (filename || '').replaceAll(/[\p{Cc}\p{Cs}]/gu, '');
    return { name: Array.from(name).slice(-200).join(''), bytes, isCut };
  }

  let file;
  const fields: Upload['fields'] = {};
  try {
    const fieldSize = names.length > 0 ? limits.uploadFieldBytes : 1000;
    for await (const part of request.parts({ limits: { fileSize: limit.bytes, fields: 10, fieldSize } })) {
      if (names.includes(part.fieldname)) fields[part.fieldname] = await jsonIn(part);
      // A second file is left unread.
      else if (part.type === 'file' && file) break;
      else if (part.type === 'file') file = await fileIn(part);
      if (file?.isCut) break;
    }
  } catch (error) {
    throw error instanceof Refusal ? error : noFile();
  }
  if (!file) throw noFile();
  return { name: file.name, bytes: file.bytes, fields };
}

/** An upload's further fields, as `schema` checks them. */
export function fieldsOf<S extends z.ZodMiniType>({ fields }: Upload, schema: S) {
  const parsed = Object.entries(fields).map(([name, json]): [string, unknown] => {
    try {
      return [name, JSON.parse(json)];
    } catch {
      throw invalidField(name, { en: `“${name}” is not valid JSON`, zh: `“${name}”不是有效的 JSON` });
    }
  });
  return validated(schema, Object.fromEntries(parsed));
}

const received = new WeakMap<ApiRequest, Promise<Upload>>();

/** The request's file. It is read from the connection at the first call, so only once it is wanted. */
export function uploadOf(request: ApiRequest, endpoint: Endpoint) {
  if (!endpoint.upload) throw new TypeError(`${endpoint.path} takes no file`);
  const upload = received.get(request) ?? receive(request, endpoint.upload);
  received.set(request, upload);
  return upload;
}
