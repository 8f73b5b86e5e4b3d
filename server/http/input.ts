import type { FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import type { Endpoint, Parsed } from '#contract/endpoint';
import { languageOf } from '#contract/language';
import { idempotencyKey } from '#contract/receipts';
import { writeHeaders } from '#contract/writes';
import { malformed, validated } from '../refusal';

export type ApiRequest = FastifyRequest<{
  Params: Record<string, string>;
  Querystring: Record<string, string | string[]>;
  /** Still text: a body is parsed only for a caller who may send it. */
  Body: string | undefined;
}>;

export type RawInput = Pick<ApiRequest, 'params' | 'query' | 'body'>;

export const languageIn = ({ headers }: Pick<FastifyRequest, 'headers'>) =>
  languageOf(headers['accept-language']);

/** `name[0]=a&name[1]=b` is a list. An empty value is an absent one, but keeps its place inside a list. */
function queryOf(pairs: RawInput['query']) {
  const values = new Map<string, unknown>();
  const lists = new Map<string, unknown[]>();
  for (const [key, value] of Object.entries(pairs)) {
    if (value === '') continue;
    const [, name, index] = /^(\w+)\[(\d{1,3})\]$/.exec(key) ?? [];
    if (name) lists.set(name, Object.assign(lists.get(name) ?? [], { [Number(index)]: value }));
    else values.set(key, value);
  }
  for (const [name, list] of lists)
    values.set(
      name,
      Array.from(list, (value) => value ?? ''),
    );
  return Object.fromEntries(values);
}

function bodyOf(text: string | undefined, schema: z.ZodMiniType): unknown {
  if (!text) return {};
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw malformed({ en: 'The request body is not valid JSON', zh: '请求体不是有效的 JSON' });
  }
  if (schema.def.type !== 'object' || (typeof body === 'object' && body !== null && !Array.isArray(body)))
    return body;
  throw malformed({ en: 'The request body must be a JSON object', zh: '请求体必须是 JSON 对象' });
}

export function parseInput<E extends Endpoint>(endpoint: E, raw: RawInput): Parsed<E> {
  const input = {
    params: endpoint.params && validated(endpoint.params, raw.params),
    query: endpoint.query && validated(endpoint.query, queryOf(raw.query)),
    body: endpoint.body && validated(endpoint.body, bodyOf(raw.body, endpoint.body)),
  };
  // Each part has just passed its own schema, which the compiler cannot follow for a generic endpoint.
  return input as Parsed<E>;
}

const headersOfWrite = z.object({
  [writeHeaders.key]: z.optional(idempotencyKey),
  [writeHeaders.madeAt]: z.optional(z.iso.datetime({ offset: true })),
});

export function parseWriteHeaders(request: ApiRequest) {
  const { [writeHeaders.key]: key, [writeHeaders.madeAt]: madeAt } = validated(
    headersOfWrite,
    request.headers,
  );
  return { key, madeAt: madeAt ? Date.parse(madeAt) : null };
}
