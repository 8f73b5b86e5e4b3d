import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

const sliceBytes = 64_000;

function* slicesOf(bytes: Buffer) {
  for (let at = 0; at < bytes.length; at += sliceBytes) yield bytes.subarray(at, at + sliceBytes);
}

/**
 * The payload to send for this content. A TLS socket shows no progress until a whole write has left, so a slow
 * reader of one large write would be hung up on as stalled.
 */
export function inSlices(reply: FastifyReply, content: Buffer | string) {
  const length = Buffer.byteLength(content);
  if (length <= sliceBytes) return content;
  reply.header('content-length', length);
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return Readable.from(slicesOf(bytes), { objectMode: false });
}

export async function sendDownload(reply: FastifyReply, file: File) {
  // Older clients of this API percent-decode the plain `filename`, and expect it last.
  const name = encodeURIComponent(file.name);
  return reply
    .type(file.type)
    .header('content-disposition', `attachment; filename*=UTF-8''${name}; filename=${name}`)
    .send(inSlices(reply, Buffer.from(await file.arrayBuffer())));
}
