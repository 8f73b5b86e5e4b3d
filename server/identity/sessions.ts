import { type ExpressionOrFactory, sql, type SqlBool } from 'kysely';
import { v7 as uuid } from 'uuid';
import type { Tokens } from '#contract/auth';
import { minute, second } from '../clock';
import { batches } from '../db/batches';
import { gathered } from '../db/gathered';
import type { Origin } from '../db/log/audit';
import type { Db, Tables } from '../db/schema';
import type { Tx } from '../db/transaction';
import { daysAgo } from '../settings';
import { clockSlackMs, isUnexpired } from '../stored-times';
import { trustedTime } from '../trusted-time';
import type { Claims, Signer } from './tokens';

const accessTokenMs = 15 * minute;
const claimMs = 5 * minute;

export interface Generation {
  sessionId: string;
  generation: number;
}

export const tokensFor = (signer: Signer, { sessionId, generation }: Generation, now: number): Tokens => ({
  tokenType: 'Bearer',
  accessToken: signer.sign('access', { sessionId, generation, expiresAt: now + accessTokenMs }),
  refreshToken: signer.sign('refresh', { sessionId, generation, expiresAt: 0 }),
  signOutToken: signer.sign('sign-out', { sessionId, generation: 0, expiresAt: 0 }),
  expiresIn: accessTokenMs / second,
});

/** With this the server runs one parcel as its author. It never leaves the process. */
export const carriedToken = (signer: Signer, sessionId: string, number: number, now: number) =>
  signer.sign('carried', { sessionId, generation: number, expiresAt: now + accessTokenMs });

export const isAccessUnexpired = ({ expiresAt }: Claims, now: number) =>
  isUnexpired(expiresAt, accessTokenMs, now);

/** What to store as `lastSeenAt`. A clock that has just been set back must not make a session look idle later. */
const seenAt = (now: number) => sql<number>`(
  select case when cast(value as bigint) > ${now} then cast(value as bigint) else ${now} end
  from server_state where name = 'trustedTime'
)`;

/** The sessions that have not ended or idled out, and whose user is not disabled. None idles out by a clock that is doubted. */
export const liveSessions = (db: Db, now: number) =>
  db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .where('lastSeenAt', '>', daysAgo('auth.session-idle-days', trustedTime(now)))
    .where('users.status', '=', 1);

export const liveSessionsAmong = (db: Db, sessionIds: string[], now: number) =>
  liveSessions(db, now)
    .select(['users.id', 'username', 'nickname'])
    .select([
      'sessions.id as sessionId',
      'generation',
      'generationUsedAt',
      'lastSeenAt',
      'sessions.createTime',
    ])
    .select([seenAt(now).as('seenAt'), trustedTime(now).as('trustedTime')])
    .where('sessions.id', 'in', sessionIds);

export type LiveSession = NonNullable<Awaited<ReturnType<typeof liveSession>>>;

export const liveSession = (db: Db, sessionId: string, now: number) =>
  liveSessionsAmong(db, [sessionId], now).executeTakeFirst();

/** Renewals of one session, and its sign-out, take turns under this name. */
export const sessionLock = (sessionId: string) => `session ${sessionId}`;

/** Whether the session began just now, and none of its tokens has been used: they may never have arrived. */
export async function isUnclaimed(db: Db, { sessionId, generation }: Generation, now: number) {
  const session = await liveSession(db, sessionId, now);
  return (
    session?.generation === generation &&
    session.generationUsedAt === null &&
    isUnexpired(session.createTime + claimMs, claimMs, now)
  );
}

export async function endedAmong(db: Db, now: number, sessionIds: string[]) {
  const ended = new Set(sessionIds);
  for (const batch of batches([...ended])) {
    for (const { sessionId } of await liveSessionsAmong(db, batch, now).execute()) ended.delete(sessionId);
  }
  return [...ended];
}

/**
 * A session that was last seen while the clock was ahead would not idle out until that date. One that even began
 * in the future is left to its next use: there, it may be the present reading that is wrong.
 */
const redateSessions = (db: Db, now: number) =>
  db
    .updateTable('sessions')
    .set({ lastSeenAt: seenAt(now) })
    .where('lastSeenAt', '>', sql<number>`${seenAt(now)} + ${clockSlackMs}`)
    .where('createTime', '<=', now);

export function startSession({ db, now, defer, publish }: Tx, userId: string, origin: Origin): Generation {
  const { address, userAgent } = origin;
  const id = uuid();
  defer(redateSessions(db, now));
  defer(
    db
      .insertInto('sessions')
      .values({ id, userId, generation: 1, createTime: now, lastSeenAt: seenAt(now), address, userAgent }),
  );
  publish({ type: 'changed', resource: 'sessions' });
  return { sessionId: id, generation: 1 };
}

export async function endSessions(tx: Tx, which: ExpressionOrFactory<Tables, 'sessions', SqlBool>) {
  const ended = await tx.db.deleteFrom('sessions').where(which).returning('id').execute();
  for (const { id } of ended) tx.publish({ type: 'session-ended', sessionId: id });
  if (ended.length > 0) tx.publish({ type: 'changed', resource: 'sessions' });
}

export const endSessionsOf = (tx: Tx, userId: string) =>
  endSessions(tx, (session) => session('userId', '=', userId));

export const endOtherSessions = (tx: Tx, { id, sessionId }: { id: string; sessionId: string }) =>
  endSessions(tx, (session) => session('userId', '=', id).and('id', '!=', sessionId));

const storeUse = gathered((db, uses: (Generation & { now: number })[]) => {
  const now = Math.max(...uses.map((use) => use.now));
  const generations = sql.join(uses.map(({ sessionId, generation }) => `${sessionId} ${generation}`));
  return db
    .updateTable('sessions')
    .set({
      lastSeenAt: seenAt(now),
      generationUsedAt: sql`case when generation_used_at is null and id || ' ' || generation in (${generations})
        then ${now} else generation_used_at end`,
    })
    .where(
      'id',
      'in',
      uses.map(({ sessionId }) => sessionId),
    )
    .execute();
});

/** Notes that an access token came back. Most requests have nothing new to say, and write nothing. */
export async function noteUse(db: Db, now: number, claims: Claims, session: LiveSession) {
  const isFirstUse = claims.generation === session.generation && session.generationUsedAt === null;
  if (isFirstUse || Math.abs(session.seenAt - session.lastSeenAt) > minute)
    await storeUse(db, { ...claims, now });
}
