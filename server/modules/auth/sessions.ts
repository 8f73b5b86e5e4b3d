import { type ExpressionOrFactory, sql, type SqlBool } from 'kysely';
import { v7 as uuid } from 'uuid';
import type { Tokens } from '#contract/auth';
import { codes } from '#contract/codes';
import { minute, second } from '../../clock';
import type { Origin } from '../../db/audit';
import { batches } from '../../db/batches';
import { gathered } from '../../db/gathered';
import type { Db, Tables } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import { daysAgo } from '../config/settings';
import type { Claims, Signer } from './tokens';

const accessTokenMs = 15 * minute;
const reuseGraceMs = 60 * second;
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

/** Those of these sessions that have not ended or idled out, and whose user is not disabled. */
export const liveSessionsAmong = (db: Db, sessionIds: string[], now: number) =>
  db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .select(['users.id', 'username', 'nickname'])
    .select(['sessions.id as sessionId', 'generation', 'generationUsedAt', 'lastSeenAt'])
    .where('sessions.id', 'in', sessionIds)
    .where('lastSeenAt', '>', daysAgo('auth.session-idle-days', now))
    .where('users.status', '=', 1);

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
    now - session.lastSeenAt <= claimMs
  );
}

export async function endedAmong(db: Db, now: number, sessionIds: string[]) {
  const ended = new Set(sessionIds);
  for (const batch of batches([...ended])) {
    for (const { sessionId } of await liveSessionsAmong(db, batch, now).execute()) ended.delete(sessionId);
  }
  return [...ended];
}

export function startSession({ db, now, defer, publish }: Tx, userId: string, origin: Origin): Generation {
  const { address, userAgent } = origin;
  const id = uuid();
  defer(
    db
      .insertInto('sessions')
      .values({ id, userId, generation: 1, createTime: now, lastSeenAt: now, address, userAgent }),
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
      lastSeenAt: now,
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
export async function noteUse(
  db: Db,
  now: number,
  claims: Claims,
  session: { generation: number; generationUsedAt: number | null; lastSeenAt: number },
) {
  const isFirstUse = claims.generation === session.generation && session.generationUsedAt === null;
  if (isFirstUse || now - session.lastSeenAt > minute) await storeUse(db, { ...claims, now });
}

/**
 * The successor of a refresh token. The previous token gives the same one again until shortly after
 * that successor was first used: its reply may have been lost, or two tabs may have raced. Any other
 * reuse means that two parties hold the session, and ends it.
 */
export async function rotate(tx: Tx, { sessionId, generation }: Claims): Promise<Generation | undefined> {
  const session = await liveSession(tx.db, sessionId, tx.now);
  if (!session) return undefined;

  const successor = generation + 1;
  const update = tx.db.updateTable('sessions').set({ lastSeenAt: tx.now }).where('id', '=', sessionId);
  const withinGrace = tx.now <= (session.generationUsedAt ?? Infinity) + reuseGraceMs;

  if (generation === session.generation) {
    tx.defer(update.set({ generation: successor, generationUsedAt: null }));
  } else if (successor === session.generation && withinGrace) {
    tx.defer(update);
  } else {
    await endSessions(tx, (row) => row('id', '=', sessionId));
    const wording = {
      en: 'A refresh token was used again, so its session was ended',
      zh: '刷新令牌被重复使用，会话已结束',
    };
    tx.audit({ recordId: sessionId, user: session, refusal: { code: codes.refreshTokenInvalid, wording } });
    return undefined;
  }
  return { sessionId, generation: successor };
}
