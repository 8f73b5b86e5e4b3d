import { codes, isSuccess } from '#contract/codes';
import { type Envelope, timeHeader } from '#contract/endpoint';
import type { Language } from '#contract/language';
import { ApiError, Unreachable } from './errors';
import { fileNameOf, holdsFile } from './files';
import { parseJson } from './json';
import type { ApiRequest } from './request';

export const requestTimeoutMs = 6_000_000;
/** Reads, refreshes and queued writes give up after this long without a byte. */
export const silenceMs = 15_000;

/** Marks an answer that the service worker took from the device because the network failed. */
export const storedHeader = 'outpost-stored';

export interface SendOptions {
  token?: string | undefined;
  signal?: AbortSignal | undefined;
  patienceMs?: number | undefined;
}

export interface Reply {
  data: unknown;
  fromDevice: boolean;
  /** What the server's clock read as it answered. Other vendors' servers do not say. */
  serverTime?: number | undefined;
}

export type Transport = (request: ApiRequest, options?: SendOptions) => Promise<Reply>;

interface Wiring {
  baseUrl: string;
  language?: () => Language;
  fetch?: typeof fetch;
}

export function parseEnvelope(text: string): Envelope {
  const parsed = parseJson(text) as Partial<Envelope> | null;
  if (parsed?.code === undefined) throw new SyntaxError('The answer is not an envelope');
  return { code: parsed.code, data: parsed.data, msg: parsed.msg ?? '' };
}

function bodyOf({ body, file }: ApiRequest) {
  if (!file) return body === undefined ? null : JSON.stringify(body);
  const form = new FormData();
  form.set('file', file);
  return form;
}

/** One request and its envelope. Throws `ApiError` for a refusal, `Unreachable` for anything unreadable. */
export function createTransport(wiring: Wiring): Transport {
  async function exchange(request: ApiRequest, { token, signal, patienceMs }: SendOptions) {
    const headers = new Headers(request.headers);
    const language = request.language ?? wiring.language?.();
    if (language) headers.set('accept-language', language);
    if (token) headers.set('authorization', `Bearer ${token}`);
    if (request.body !== undefined) headers.set('content-type', 'application/json');

    const giveUp = new AbortController();
    const abort = () => giveUp.abort();
    let timer: ReturnType<typeof setTimeout> | undefined;
    function restartClock() {
      clearTimeout(timer);
      const isRead = request.method === 'GET' && !request.download;
      timer = setTimeout(abort, patienceMs ?? (isRead ? silenceMs : requestTimeoutMs));
    }

    signal?.throwIfAborted();
    signal?.addEventListener('abort', abort);
    restartClock();
    try {
      const response = await (wiring.fetch ?? fetch)(wiring.baseUrl + request.path, {
        method: request.method,
        headers,
        body: bodyOf(request),
        signal: giveUp.signal,
      });
      restartClock();
      // A slow link is not a dead one: every chunk buys more time.
      const watched = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, stream) {
          restartClock();
          stream.enqueue(chunk);
        },
      });
      const content = new Response(response.body?.pipeThrough(watched));
      if (request.download && holdsFile(response)) {
        const type = response.headers.get('content-type') ?? '';
        const data = new File([await content.arrayBuffer()], fileNameOf(response), { type });
        return { response, envelope: { code: codes.success, data, msg: '' } };
      }
      return { response, envelope: parseEnvelope(await content.text()) };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  return async (request, options = {}) => {
    const { response, envelope } = await exchange(request, options).catch((cause: Error) => {
      options.signal?.throwIfAborted();
      throw new Unreachable(cause.message, { cause });
    });
    if (response.ok && isSuccess(envelope.code)) {
      const serverTime = Number(response.headers.get(timeHeader)) || undefined;
      return { data: envelope.data, fromDevice: response.headers.has(storedHeader), serverTime };
    }
    throw new ApiError({
      ...envelope,
      code: String(envelope.code),
      status: response.status,
      retryAfterMs: Number(response.headers.get('retry-after')) * 1000 || 0,
    });
  };
}
