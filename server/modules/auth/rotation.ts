import { codes } from '#contract/codes';
import { limits } from '#contract/limits';
import { day, second } from '../../clock';
import type { Tx } from '../../db/transaction';
import { endSessions, type Generation, type LiveSession, liveSession } from '../../identity/sessions';
import type { Claims } from '../../identity/tokens';
import { isAhead } from '../../stored-times';

const reuseGraceMs = 60 * second;

/** Whether the clock has jumped since the present generation was first used, so that nobody knows how long ago that was. */
function isGraceUnknown({ generationUsedAt: usedAt, trustedTime: trusted }: LiveSession, now: number) {
  if (usedAt === null) return false;
  return isAhead(usedAt, now) || (trusted < now && now - usedAt > limits.clockJumpDays * day);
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
  const update = tx.db
    .updateTable('sessions')
    .set({ lastSeenAt: session.seenAt })
    .where('id', '=', sessionId);
  const withinGrace = tx.now <= (session.generationUsedAt ?? Infinity) + reuseGraceMs;

  if (generation === session.generation) {
    tx.defer(update.set({ generation: successor, generationUsedAt: null }));
  } else if (successor === session.generation && isGraceUnknown(session, tx.now)) {
    tx.defer(update.set({ generationUsedAt: tx.now }));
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
