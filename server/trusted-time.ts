// Nothing may be destroyed because of one reading of the clock. So the database holds the last time that was believed,
// and a clock that is implausibly far past it is doubted. Writes do not move that time, and restarts do not lose it.
import { sql } from 'kysely';
import type { Wording } from '#contract/language';
import { limits } from '#contract/limits';
import { day } from './clock';
import type { Db } from './db/schema';

const plausibleMs = limits.clockJumpDays * day;

/** While the clock is doubted, the trusted time runs this much faster than real time, so that a true gap closes. */
const catchUpSpeed = 2;

/**
 * The time by which to judge what has expired: `now`, or while the clock is doubted the last time that was believed.
 * It is worked out inside the query that needs it, so it costs no round trip and is the same on every node.
 *
 * @example sessions.where('lastSeenAt', '>', daysAgo('auth.session-idle-days', trustedTime(now)))
 */
export const trustedTime = (now: number) => sql<number>`(
  select case when cast(value as bigint) < ${now - plausibleMs} then cast(value as bigint) else ${now} end
  from server_state where name = 'trustedTime'
)`;

/** That long before the trusted time. */
export const trustedAgo = (ms: number, now: number) => sql<number>`(${trustedTime(now)} - ${ms})`;

async function storedTime(db: Db) {
  const row = db.selectFrom('serverState').select('value').where('name', '=', 'trustedTime');
  return Number((await row.executeTakeFirstOrThrow()).value);
}

interface Doubt {
  now: number;
  trusted: number;
}

/** Nothing while the clock is believed. */
export async function clockDoubt(db: Db, now: number): Promise<Doubt | undefined> {
  const trusted = await storedTime(db);
  return now - trusted > plausibleMs ? { now, trusted } : undefined;
}

export function heldBack(doubt: Doubt): Wording {
  const [now, trusted] = [doubt.now, doubt.trusted].map((time) => new Date(time).toISOString().slice(0, 10));
  return {
    en: `The clean-up is held back: the server’s clock reads ${now}, but the last date that it trusts is ${trusted}. Set the clock or, if it is right, confirm it on the Config page`,
    zh: `清理已暂缓：服务器时钟显示 ${now}，而最后可信的日期是 ${trusted}。请校正时钟；如果时钟无误，请在“系统配置”页面确认`,
  };
}

export async function trustTime(db: Db, time: number) {
  const value = String(Math.floor(time));
  await db.updateTable('serverState').set({ value }).where('name', '=', 'trustedTime').execute();
}

/**
 * Returns the function that moves the trusted time on: to the clock's if that is plausible, and otherwise by how long
 * this process has run, which `uptimeMs` tells whatever the clock is set to.
 */
export function timeKeeper(uptimeMs = () => performance.now()) {
  let last: { trusted: number; uptimeMs: number } | undefined;

  return async (db: Db, now: number) => {
    const doubt = await clockDoubt(db, now);
    // If it is not as this node left it, another node has counted the same stretch already.
    const ranMs = last && last.trusted === doubt?.trusted ? uptimeMs() - last.uptimeMs : 0;
    const trusted = doubt ? Math.min(doubt.trusted + Math.floor(ranMs * catchUpSpeed), now) : now;
    await trustTime(db, trusted);
    last = { trusted, uptimeMs: uptimeMs() };
  };
}
