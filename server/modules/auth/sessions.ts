import type { ExpressionOrFactory, SqlBool } from 'kysely';
import { v7 as uuid } from 'uuid';
import type { Tokens } from '#contract/auth';
import { codes } from '#contract/codes';
import { minute, second } from '../../clock';
import type { Origin } from '../../db/audit';
import { batches } from '../../db/batches';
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

/** Those that have not ended or idled out, and whose user is not disabled. */
const liveSessions = (db: Db, now: number) =>
  db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .where('lastSeenAt', '>', daysAgo('auth.session-idle-days', now))
    .where('users.status', '=', 1);

export const liveSession = (db: Db, sessionId: string, now: number) =>
  liveSessions(db, now)
    .select(['users.id', 'username', 'nickname', 'generation', 'generationUsedAt', 'lastSeenAt'])
    .where('sessions.id', '=', sessionId);

/** Whether the session began just now, and none of its tokens has been used: they may never have arrived. */
export async function isUnclaimed(db: Db, { sessionId, generation }: Generation, now: number) {
  const session = await liveSession(db, sessionId, now).executeTakeFirst();
  return (
    session?.generation === generation &&
    session.generationUsedAt === null &&
    now - session.lastSeenAt <= claimMs
  );
}

export async function endedAmong(db: Db, now: number, sessionIds: string[]) {
  const ended = new Set(sessionIds);
  for (const batch of batches([...ended])) {
    const live = await liveSessions(db, now)
      .select('sessions.id')
      .where('sessions.id', 'in', batch)
      .execute();
    for (const { id } of live) ended.delete(id);
  }
  return [...ended];
}

export async function startSession(
  { db, now, publish }: Tx,
  userId: string,
  origin: Origin,
): Promise<Generation> {
  const { address, userAgent } = origin;
  const id = uuid();
  await db
    .insertInto('sessions')
    .values({ id, userId, generation: 1, createTime: now, lastSeenAt: now, address, userAgent })
    .execute();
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

/** Notes that an access token came back. Most requests have nothing new to say, and write nothing. */
export async function noteUse(
  db: Db,
  now: number,
  claims: Claims,
  session: { generation: number; generationUsedAt: number | null; lastSeenAt: number },
) {
  const isFirstUse = claims.generation === session.generation && session.generationUsedAt === null;
  if (!isFirstUse && now - session.lastSeenAt <= minute) return;
  await db
    .updateTable('sessions')
    .set({ lastSeenAt: now })
    .where('id', '=', claims.sessionId)
    .$if(isFirstUse, (row) => row.set({ generationUsedAt: now }).where('generation', '=', claims.generation))
    .execute();
}

/**
 * The successor of a refresh token. The previous token gives the same one again until shortly after
 * that successor was first used: its reply may have been lost, or two tabs may have raced. Any other
 * reuse means that two parties hold the session, and ends it.
 */
export async function rotate(tx: Tx, { sessionId, generation }: Claims): Promise<Generation | undefined> {
  const session = await liveSession(tx.db, sessionId, tx.now).executeTakeFirst();
  if (!session) return undefined;

  const successor = generation + 1;
  const update = tx.db.updateTable('sessions').set({ lastSeenAt: tx.now }).where('id', '=', sessionId);
  const withinGrace = tx.now <= (session.generationUsedAt ?? Infinity) + reuseGraceMs;

  if (generation === session.generation) {
    await update.set({ generation: successor, generationUsedAt: null }).execute();
  } else if (successor === session.generation && withinGrace) {
    await update.execute();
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
