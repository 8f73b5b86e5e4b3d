import { codes } from '#contract/codes';
import { minute, second } from '../../clock';
import { noRoom, Refusal } from '../../refusal';

/** Whom a request counts against, and the share of the limit that they may use, if not all of it. */
export interface Allowance {
  caller: string;
  share?: number;
}

const tooMany = (max: number, waitMs: number) =>
  new Refusal(
    429,
    codes.tooManyRequests,
    { en: `Too many requests: the limit is ${max} a minute`, zh: `请求过于频繁，每分钟最多 ${max} 次` },
    noRoom(Math.ceil(waitMs / second)),
  );

/**
 * Returns a function that counts a request against each of its allowances, or refuses it and counts it against none.
 * A minute is measured as time gone by, which setting the server's clock does not change.
 */
export function requestLimiter(perMinute: number, elapsedMs = () => performance.now()) {
  /** Each caller's present minute, in the order in which they end. */
  const minutes = new Map<string, { endsAt: number; count: number }>();

  return (...allowances: Allowance[]) => {
    const now = elapsedMs();
    for (const [caller, { endsAt }] of minutes) {
      if (endsAt > now) break;
      minutes.delete(caller);
    }
    for (const { caller, share = 1 } of allowances) {
      const [used, max] = [minutes.get(caller), Math.ceil(perMinute * share)];
      if (used && used.count >= max) throw tooMany(max, used.endsAt - now);
    }
    for (const { caller } of allowances) {
      const { endsAt = now + minute, count = 0 } = minutes.get(caller) ?? {};
      minutes.set(caller, { endsAt, count: count + 1 });
    }
  };
}
