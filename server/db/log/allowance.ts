// Every write leaves a log entry that its author cannot delete, so the log has an allowance where other data has a cap.
import { limits } from '#contract/limits';
import { day, second } from '../../clock';
import { tooManyRequests } from '../../refusal';

const msPerByte = day / limits.loggedBytesPerDay;
const [atOnce, daily] = [limits.loggedBytes / 1e9, limits.loggedBytesPerDay / 1e6];

/**
 * For each caller, the uptime at which their allowance is whole again; the least recently active come first.
 * Like the limit on requests, it is in this node's memory, and so costs no query.
 */
const wholeAt = new Map<string, number>();

/** Takes that many bytes from the caller's allowance, or refuses while it is used up. A queued change is sent again. */
export function spendLogAllowance(caller: string, bytes: number, uptimeMs = performance.now()) {
  for (const [other, time] of wholeAt) {
    if (time > uptimeMs) break;
    wholeAt.delete(other);
  }

  const spentMs = Math.max((wholeAt.get(caller) ?? 0) - uptimeMs, 0);
  const waitSeconds = Math.ceil((spentMs - limits.loggedBytes * msPerByte) / second);
  if (waitSeconds > 0) {
    const wording = {
      en: `An account may add ${atOnce} GB to the log, and then ${daily} MB a day. Try again in ${waitSeconds} s`,
      zh: `每个账号最多可连续写入 ${atOnce} GB 日志，此后每天 ${daily} MB。请在 ${waitSeconds} 秒后重试`,
    };
    throw tooManyRequests(wording, waitSeconds);
  }
  wholeAt.delete(caller);
  wholeAt.set(caller, uptimeMs + spentMs + bytes * msPerByte);
}
