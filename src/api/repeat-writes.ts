import { v4 as uuid } from 'uuid';
import { codes } from '#contract/codes';
import { keyHeader } from '#contract/endpoint';
import { ApiError, Cancelled, isBusy, isTransient, OutcomeUnknown, Unreachable } from './errors';
import { serverHas } from './features';
import { pause, pauseAfter } from './pause';
import type { ApiRequest } from './request';
import type { Reply, SendOptions, Transport } from './transport';

/** A write that was sent, and whose answer has not come. */
export interface UnansweredWrite {
  key: string;
  /** Set once the server has said, in answer to another call, that it was done. */
  done?: { result: unknown };
}

/** By method, path and body. These may hold a password, so they are never stored. */
export type UnansweredWrites = Map<string, UnansweredWrite>;

const pausesMs = [500, 2000];
/** No repeat starts later than this after the first try, so a silent link gets two tries. */
const lastRepeatMs = 20_000;

function keptAnswer({ secretAnswer }: ApiRequest, result: unknown): Reply {
  // What the server itself answers to a repeat of such a write.
  if (secretAnswer) throw new ApiError({ status: 410, code: codes.error, msg: '' });
  return { data: result, fromDevice: false };
}

/**
 * Makes a write that bypasses the outbox survive a lost answer. It is sent with an `Idempotency-Key`, and repeated
 * under that key, so that the server answers from its receipt. If no try is answered it throws `OutcomeUnknown`,
 * and the key stays in `options.unanswered` for when the user tries again. It also waits out a busy server's 429.
 */
export function repeatingWrites(transport: Transport): Transport {
  // The client sends the same request object again after it has renewed the token.
  const byRequest = new WeakMap<ApiRequest, UnansweredWrites>();

  async function sendUntilAnswered(request: ApiRequest, options: SendOptions, onNoAnswer: () => void) {
    const startedAt = performance.now();
    const lostPausesMs = [...pausesMs];
    for (let tries = 0; ; tries++) {
      try {
        return await transport(request, tries === 0 ? options : { ...options, onProgress: undefined });
      } catch (error) {
        if (!(error instanceof ApiError)) onNoAnswer();
        const leftMs = lastRepeatMs - (performance.now() - startedAt);
        // Someone who is signing in reads every refusal, and tries again by hand.
        const waitsForTurn = isBusy(error) && Boolean(options.token);
        const pauseMs =
          error instanceof Unreachable ? lostPausesMs.shift() : waitsForTurn && pauseAfter(error);
        if (!pauseMs || pauseMs > leftMs) throw error;
        options.onProgress?.({ step: waitsForTurn ? 'busy' : 'repeating' });
        await pause(pauseMs, options.signal);
      }
    }
  }

  async function sendWithKey(request: ApiRequest, options: SendOptions): Promise<Reply> {
    const unanswered: UnansweredWrites = options.unanswered ?? byRequest.get(request) ?? new Map();
    byRequest.set(request, unanswered);
    const text = JSON.stringify([request.method, request.path, request.body]);
    const earlier = unanswered.get(text);
    if (earlier?.done) {
      unanswered.delete(text);
      return keptAnswer(request, earlier.done.result);
    }

    const key = earlier?.key ?? uuid();
    try {
      const headers = { ...request.headers, [keyHeader]: key };
      const reply = await sendUntilAnswered({ ...request, headers }, options, () =>
        unanswered.set(text, { key }),
      );
      unanswered.delete(text);
      return reply;
    } catch (error) {
      // A busy or failing server has not looked for the receipt of an earlier try.
      if (!(error instanceof ApiError) || isTransient(error)) throw error;
      unanswered.delete(text);
      // The earlier try was withdrawn meanwhile.
      if (earlier && error.code === codes.keyReused) return sendWithKey(request, options);
      throw error;
    }
  }

  return async (request, options = {}) => {
    // The outbox brings its own keys and repeats. A token refresh is harmless to repeat, and no user's action.
    const isAction = options.token ?? options.unanswered;
    if (request.method === 'GET' || request.file || request.headers?.[keyHeader] || !isAction)
      return transport(request, options);

    options.signal?.throwIfAborted();
    // Another vendor's server would apply a repeat again. Slow work would be started twice.
    const repeatable = (!options.token || serverHas('queued-writes')) && !options.workMs;
    try {
      return await (repeatable ? sendWithKey : transport)(request, options);
    } catch (cause) {
      if (cause instanceof Unreachable) throw new OutcomeUnknown({ repeatable, cause });
      if (cause instanceof Cancelled) throw new Cancelled({ sent: true, repeatable });
      throw cause;
    }
  };
}
