import { codes, isSuccess } from '#contract/codes';
import { type Envelope, timeHeader } from '#contract/endpoint';
import type { Language } from '#contract/language';
import { ApiError, Unreachable } from './errors';
import { fileNameOf, holdsFile } from './files';
import { parseJson } from './json';
import type { UnansweredWrites } from './repeat-writes';
import type { ApiRequest } from './request';
import type { upload } from './upload';
import { createWatchdog } from './watchdog';

/** A call is given up after this long without a byte. */
export const silenceMs = 15_000;
/** The longest that a server which answers other calls may work on one. */
export const requestTimeoutMs = 6_000_000;

/** Bytes count as sent once the system has them, and on a 64 kbit/s link its buffer takes this long to empty. */
const bufferedMs = (bytesSent: number) => Math.min(bytesSent, 512_000) / 8;

/** Marks an answer that the service worker took from the device because the network failed. */
export const storedHeader = 'outpost-stored';

export interface RequestProgress {
  step: 'waiting' | 'sending' | 'receiving' | 'repeating' | 'busy';
  /** From 0 to 1, where it is known. */
  share?: number | undefined;
}

export interface SendOptions {
  token?: string | undefined;
  signal?: AbortSignal | undefined;
  /** In place of `silenceMs`. */
  patienceMs?: number | undefined;
  /** For slow work: how long the answer may take to begin, provided that the server answers other calls meanwhile. */
  workMs?: number | undefined;
  onProgress?: ((progress: RequestProgress) => void) | undefined;
  /** Shared by the tries of one action, so that a write which is sent again keeps its key. */
  unanswered?: UnansweredWrites | undefined;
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
  /** For requests with a file. A worker has no such thing, and sends none. */
  upload?: typeof upload;
}

export function parseEnvelope(text: string, parse: (json: string) => unknown = parseJson): Envelope {
  const parsed = parse(text) as Partial<Envelope> | null;
  if (parsed?.code === undefined) throw new SyntaxError('The answer is not an envelope');
  return { code: parsed.code, data: parsed.data, msg: parsed.msg ?? '' };
}

function bodyOf({ body, file, fields = {} }: ApiRequest) {
  if (!file) return body === undefined ? null : JSON.stringify(body);
  const form = new FormData();
  for (const [name, value] of Object.entries(fields))
    if (value !== undefined) form.set(name, JSON.stringify(value));
  form.set('file', file);
  return form;
}

/** One request and its envelope. Throws `ApiError` for a refusal, `Unreachable` for anything unreadable. */
export function createTransport(wiring: Wiring): Transport {
  function headersOf(request: ApiRequest, token: string | undefined) {
    const headers = new Headers(request.headers);
    const language = request.language ?? wiring.language?.();
    if (language) headers.set('accept-language', language);
    if (token) headers.set('authorization', `Bearer ${token}`);
    if (request.body !== undefined) headers.set('content-type', 'application/json');
    return headers;
  }

  /** Every server of this API has this call, and even its refusal is a sign of life. */
  const isAlive = (options: SendOptions): Promise<boolean> =>
    exchange({ method: 'GET', path: '/user/me' }, options).then(Boolean, () => false);

  async function exchange(request: ApiRequest, options: SendOptions) {
    const { token, signal, patienceMs, onProgress } = options;
    const giveUp = new AbortController();
    const abort = () => giveUp.abort();
    const watchdog = createWatchdog(patienceMs ?? silenceMs, abort);
    // A file is made before its first byte is sent.
    const workMs = options.workMs ?? (request.download && !patienceMs ? requestTimeoutMs : 0);
    const allowance = { ms: workMs, isAlive: () => isAlive({ token, signal: giveUp.signal }) };

    function onSent(bytes: number, total: number) {
      const isAllSent = bytes >= total;
      watchdog.restart({ extraMs: bufferedMs(bytes), allowance: isAllSent ? allowance : undefined });
      onProgress?.(isAllSent ? { step: 'waiting' } : { step: 'sending', share: bytes / total });
    }

    signal?.throwIfAborted();
    signal?.addEventListener('abort', abort);
    try {
      const url = wiring.baseUrl + request.path;
      const { method } = request;
      const init = {
        method,
        headers: headersOf(request, token),
        body: bodyOf(request),
        signal: giveUp.signal,
      };
      const upload = request.file && wiring.upload;
      onSent(0, upload ? 1 : 0);
      const response = await (upload
        ? upload(url, { ...init, onSent, onReceived: () => watchdog.restart() })
        : (wiring.fetch ?? fetch)(url, init));
      watchdog.restart();
      if (request.download) onProgress?.({ step: 'receiving' });
      // A slow link is not a dead one: every chunk buys more time.
      const watched = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, stream) {
          watchdog.restart();
          stream.enqueue(chunk);
        },
      });
      const content = new Response(response.body?.pipeThrough(watched));
      if (request.download && holdsFile(response)) {
        const type = response.headers.get('content-type') ?? '';
        const data = new File([await content.arrayBuffer()], fileNameOf(response), { type });
        return { response, envelope: { code: codes.success, data, msg: '' } };
      }
      // Outpost's own ids are texts already, and its number in a field such as `value` must stay a number.
      const parse = response.headers.has(timeHeader) ? JSON.parse : parseJson;
      return { response, envelope: parseEnvelope(await content.text(), parse) };
    } finally {
      watchdog.stop();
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
