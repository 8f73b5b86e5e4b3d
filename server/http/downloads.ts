import type { FastifyReply } from 'fastify';

export async function sendDownload(reply: FastifyReply, file: File) {
  // Older clients of this API percent-decode the plain `filename`, and expect it last.
  const name = encodeURIComponent(file.name);
  return reply
    .type(file.type)
    .header('content-disposition', `attachment; filename*=UTF-8''${name}; filename=${name}`)
    .send(Buffer.from(await file.arrayBuffer()));
}
