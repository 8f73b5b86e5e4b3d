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

/** A file that is made while it is sent. If its content fails, the connection is cut, so it never looks complete. */
export class StreamedFile {
  readonly name: string;
  readonly type: string;
  readonly content: Readable;

  constructor({ name, type, content }: { name: string; type: string; content: Readable }) {
    this.name = name;
    this.type = type;
    this.content = content;
  }
}

function untilHangUp(reply: FastifyReply, content: Readable) {
  // The caller may have left while the file was being prepared.
  if (reply.request.socket.destroyed) content.destroy();
  else reply.raw.once('close', () => content.destroy());
  return content;
}

export async function sendDownload(reply: FastifyReply, file: File | StreamedFile) {
  const payload =
    file instanceof File
      ? inSlices(reply, Buffer.from(await file.arrayBuffer()))
      : untilHangUp(reply, file.content);
  // Older clients of this API percent-decode the plain `filename`, and expect it last.
  const name = encodeURIComponent(file.name);
  return reply
    .type(file.type)
    .header('content-disposition', `attachment; filename*=UTF-8''${name}; filename=${name}`)
    .send(payload);
}
