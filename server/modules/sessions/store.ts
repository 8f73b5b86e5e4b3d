import type { Selectable } from 'kysely';
import type { Page } from '#contract/lists';
import type { Device, Session, SessionQuery } from '#contract/sessions';
import { selectPage } from '../../db/paging';
import { byPinyin } from '../../db/pinyin';
import type { Tables } from '../../db/schema';
import type { SignedInCall } from '../../http/route';
import { deviceOf } from '../../http/user-agent';
import type { Actor } from '../../identity/actor';
import { daysAgo } from '../../settings';
import { trustedTime } from '../../trusted-time';
import { strongerAmong } from '../access/grants';
import { usersInScope } from '../access/scope';
import { personMentions } from '../users/lists';

type Stored = Pick<
  Selectable<Tables['sessions']>,
  'id' | 'address' | 'userAgent' | 'createTime' | 'lastSeenAt'
>;

const liveSessions = ({ db, now }: SignedInCall) =>
  db
    .selectFrom('sessions')
    .select(['sessions.id as id', 'sessions.createTime as createTime', 'address', 'userAgent', 'lastSeenAt'])
    .where('lastSeenAt', '>', daysAgo('auth.session-idle-days', trustedTime(now)));

const present = (actor: Actor, { id, address, userAgent, createTime, lastSeenAt }: Stored): Device => ({
  id,
  ip: address,
  ...deviceOf(userAgent),
  createTime: new Date(createTime).toISOString(),
  lastSeenAt: new Date(lastSeenAt).toISOString(),
  current: id === actor.sessionId,
});

/** The present one, then the last seen. */
export async function ownDevices(call: SignedInCall) {
  const rows = await liveSessions(call)
    .where('userId', '=', call.actor.id)
    .orderBy('lastSeenAt', 'desc')
    .execute();
  return rows
    .map((row) => present(call.actor, row))
    .toSorted((a, b) => Number(b.current) - Number(a.current));
}

export async function sessionPage(call: SignedInCall, query: SessionQuery): Promise<Page<Session>> {
  const rows = liveSessions(call)
    .innerJoin('users', 'users.id', 'sessions.userId')
    .select(['userId', 'username', 'nickname', 'avatar', 'deptId', 'deptName'])
    .where(usersInScope(call.actor))
    .where(personMentions(query.keywords, ['address']));
  const { list, total } = await selectPage(rows, query, {
    unsorted: ['lastSeenAt', 'DESC'],
    emptyLast: { nickname: byPinyin('nickname'), deptName: byPinyin('deptName') },
    thenBy: { deptName: 'deptId' },
  });
  const stronger = await strongerAmong(
    call,
    list.map(({ userId }) => userId),
  );
  return {
    total,
    list: list.map(({ userId, username, nickname, avatar, deptId, deptName, ...session }) => ({
      ...present(call.actor, session),
      userId,
      username,
      nickname,
      avatar,
      deptId,
      deptName,
      stronger: stronger.includes(userId),
    })),
  };
}
