import { codes, type Conflict, type FieldErrors } from '#contract/codes';

/** The server answered in its envelope, with something other than success. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  readonly data: unknown;
  readonly retryAfterMs: number;

  constructor(answer: { status: number; code: string; msg: string; data?: unknown; retryAfterMs?: number }) {
    super(answer.msg);
    this.status = answer.status;
    this.code = answer.code;
    this.data = answer.data;
    this.retryAfterMs = answer.retryAfterMs ?? 0;
  }

  get fields() {
    return (this.data as Partial<FieldErrors> | null | undefined)?.fields ?? {};
  }

  get conflict() {
    return this.code === codes.conflict ? (this.data as Conflict | null) : null;
  }
}

/** No answer from our server: no network, a timeout, half a body, or a page from a proxy or a portal. */
export class Unreachable extends Error {}

/** A write got no answer, so the server may or may not have applied it. */
export class OutcomeUnknown extends Unreachable {
  /** Whether the server would know a repeat for what it is. */
  readonly repeatable: boolean;

  constructor({ repeatable, cause }: { repeatable: boolean; cause: Unreachable }) {
    super(cause.message, { cause });
    this.repeatable = repeatable;
  }
}

/** The user stopped waiting. */
export class Cancelled extends Error {
  /** Whether a write was on its way, which the server may still apply. */
  readonly sent: boolean;
  readonly repeatable: boolean;

  constructor({ sent = false, repeatable = false } = {}) {
    super('cancelled');
    this.sent = sent;
    this.repeatable = repeatable;
  }
}

/** The request's session is over. Whoever ended it has told the user. */
export class SessionEnded extends Error {}

/** Whether the browser refused to store something for lack of room. */
export const isStorageFull = (error: unknown) =>
  error instanceof DOMException && error.name === 'QuotaExceededError';

/** Whether the server has turned a request away untried, and wants it no sooner than it says. */
export const mustWait = (error: unknown) =>
  error instanceof ApiError && (error.status === 429 || error.code === codes.tooManyRequests);

/** Whether that is only for want of room. Any other wait, as after wrong passwords, has a reason to be read. */
export const isBusy = (error: unknown) =>
  error instanceof ApiError && mustWait(error) && (error.data as { busy?: unknown } | null)?.busy === true;

/** Whether the same request may well succeed later. */
export const isTransient = (error: unknown) =>
  error instanceof Unreachable ||
  mustWait(error) ||
  (error instanceof ApiError &&
    (error.status >= 500 ||
      // Seen only when the token of the one retry had lapsed as well. The next request renews it.
      error.code === codes.accessTokenInvalid));

/** Whether this was the repeat of a call that was done, and whose answer held a secret and so was not kept. */
export const isAnswerLost = (error: unknown) => error instanceof ApiError && error.status === 410;
