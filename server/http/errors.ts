import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { codes } from '#contract/codes';
import type { Envelope } from '#contract/endpoint';
import { languageOf, say } from '#contract/language';
import { limits } from '#contract/limits';
import { isDatabaseAway, isDiskFull } from '../db/outages';
import { Refusal } from '../refusal';
import { noteForLog } from './request-log';

const malformedRequest = { en: 'The request is malformed', zh: '请求格式有误' };

const databaseAway = new Refusal(
  503,
  codes.unavailable,
  {
    en: 'The server cannot reach its database. Try again shortly',
    zh: '服务器暂时无法连接数据库，请稍后重试',
  },
  { retryAfterSeconds: 2 },
);

const diskFull = new Refusal(507, codes.diskFull, {
  en: 'The server’s disk is full, so it cannot save anything. Tell an administrator',
  zh: '服务器磁盘已满，无法保存任何内容，请联系管理员',
});

export const nothingHere = () =>
  new Refusal(404, codes.noSuchEndpoint, { en: 'There is nothing at this address', zh: '该地址不存在' });

/** What to tell the caller of any failure. One that is the server's own is logged. */
export function refusalFor(error: Error & { statusCode?: number }, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;

  const status = error.statusCode ?? 500;
  if (status === 413) {
    const { bodyLimit } = request.routeOptions;
    const size = bodyLimit < 1_000_000 ? `${bodyLimit / 1000} kB` : `${bodyLimit / 1_000_000} MB`;
    return new Refusal(status, codes.malformed, {
      en: `The request body is larger than ${size}`,
      zh: `请求体不能超过 ${size}`,
    });
  }
  if (status < 500) return new Refusal(status, codes.malformed, malformedRequest);
  if (isDatabaseAway(error) || isDiskFull(error)) {
    request.log.error(error.message);
    return isDiskFull(error) ? diskFull : databaseAway;
  }

  request.log.error({ route: request.routeOptions.url, err: error });
  return new Refusal(500, codes.error, {
    en: `The server failed (request ${request.id})`,
    zh: `服务器出错（请求 ${request.id}）`,
  });
}

/** Answers any failure with the envelope, in the caller's language and without internals. */
export function sendError(error: Error, request: FastifyRequest, reply: FastifyReply) {
  const { status, code, wording, details } = refusalFor(error, request);
  const language = languageOf(request.headers['accept-language']);
  const envelope: Envelope = { code, data: details.data?.(language) ?? null, msg: say(wording, language) };

  noteForLog(request, { code });
  // Fastify would hang up on a body that is too large, and its sender would see a broken link, not the reason.
  if (status === 413) reply.removeHeader('connection');
  if (details.retryAfterSeconds) reply.header('retry-after', details.retryAfterSeconds);
  void reply.status(status).header('cache-control', 'no-store').send(envelope);
}

const tooLong = {
  en: `The address and headers are longer than ${maxHeaderSize / 1024} kB. A path holds at most ${limits.idsInPath} ids`,
  zh: `地址和请求头不能超过 ${maxHeaderSize / 1024} kB，路径中最多包含 ${limits.idsInPath} 个 ID`,
};

/** For what Node could not read as HTTP. The caller's language is unknown, so the message has both. */
export function answerUnparsed({ code }: { code: string }, socket: Socket) {
  if (!socket.writable) return;
  // A request that timed out is not wrong, and an envelope would make the console take it for refused.
  if (!code.startsWith('HPE_')) return void socket.destroy();
  const [status, { en, zh }] = code === 'HPE_HEADER_OVERFLOW' ? [431, tooLong] : [400, malformedRequest];
  const body = JSON.stringify({ code: codes.malformed, data: null, msg: `${en}. ${zh}` } satisfies Envelope);
  const headers = `content-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}\r\nconnection: close`;
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`);
  // Closing at once, with the rest of the request unread, would reset the connection ahead of the answer.
  setTimeout(() => socket.destroy(), 1000).unref();
}
