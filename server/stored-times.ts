import { minute } from './clock';

// A stored time may lie in the future: the clock was ahead when it was written, or has been set back since.
// Whatever works out a wait or an expiry from one must allow for that.

/** How far the clocks of two nodes, or of two requests that overlap, may differ without either being wrong. */
export const clockSlackMs = minute;

export const isAhead = (time: number, now: number) => time > now + clockSlackMs;

/** Whether something that was given `lifetimeMs` is still good. With more than that left, its true age is unknown. */
export const isUnexpired = (expiresAt: number, lifetimeMs: number, now: number) =>
  now < expiresAt && !isAhead(expiresAt - lifetimeMs, now);
