import type { FastifyReply, FastifyRequest } from 'fastify';
import { codes } from '#contract/codes';
import type { Envelope } from '#contract/endpoint';
import { languageOf, say } from '#contract/language';
import { limits } from '#contract/limits';
import { Refusal } from '../refusal';

export const nothingHere = () =>
  new Refusal(404, codes.noSuchEndpoint, { en: 'There is nothing at this address', zh: '该地址不存在' });

function refusalFor(error: Error & { statusCode?: number }, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;

  const status = error.statusCode ?? 500;
  if (status === 413) {
    const megabytes = limits.bodyBytes / 1_000_000;
    return new Refusal(status, codes.malformed, {
      en: `The request body is larger than ${megabytes} MB`,
      zh: `请求体不能超过 ${megabytes} MB`,
    });
  }
  if (status < 500) {
    return new Refusal(status, codes.malformed, { en: 'The request is malformed', zh: '请求格式有误' });
  }

  // The stack alone: a driver's error also carries the values of the row, and a URL may carry a password.
  request.log.error({ route: request.routeOptions.url }, error.stack);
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

  if (details.retryAfterSeconds) reply.header('retry-after', details.retryAfterSeconds);
  void reply.status(status).header('cache-control', 'no-store').send(envelope);
}
