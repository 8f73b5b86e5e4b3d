import { codes } from '#contract/codes';
import { deviceLabel } from '#contract/devices';
import type { Access, Endpoint } from '#contract/endpoint';
import type { Wording } from '#contract/language';
import { holds } from '#contract/permissions';
import { gathered } from '../db/gathered';
import { unlessDiskFull } from '../db/outages';
import type { Db } from '../db/schema';
import { forbidden, Refusal } from '../refusal';
import { asAuthor, digestOf, findKeys, type FoundKey, isApiKey, noteKeyUse } from './api-keys';
import { isOpenToKeys } from './open-to-keys';
import { permsOfRole, type Rights, rightsIn } from './rights';
import { isAccessUnexpired, liveSessionsAmong, noteUse } from './sessions';
import { bearerToken, readCaller, type Signer } from './tokens';

/** A signed-in user or an API key, with the rights they hold at this moment. */
export interface Actor extends Rights {
  id: string;
  /** Only an API key has one: the user who made it. The key has an id of its own, and no session. */
  makerId?: string;
  username: string;
  nickname: string;
  avatar: string;
  sessionId: string;
  /** The device that the session is on, once it has reported. */
  deviceId: string | null;
  deviceName: string | null;
  /** If they are not calling themselves: the number of the sealed parcel that is being run for them. */
  parcelNumber?: number;
  mustChangePassword: boolean;
  /** Set if one of their roles requires two-factor sign-in. */
  requiredTwoFactor?: 'on' | 'missing' | undefined;
  deptId: string | null;
  /** Their department's `reachVersion`, which changes when the tree below it does. */
  reachVersion: number | null;
}

/** The user who answers for a call. Rules against acting on oneself go by this, so that a key is no way round them. */
export const personOf = ({ id, makerId }: Actor) => makerId ?? id;

interface Moment {
  db: Db;
  now: number;
}

const noSession = {
  en: 'The access token is missing, expired or revoked',
  zh: '访问令牌缺失、已过期或已失效',
};

const notSignedIn = (reason: Wording = noSession) => new Refusal(401, codes.accessTokenInvalid, reason);

/** For each of these sessions that is live, a row for each enabled role, and one even without any. */
const sessionsWithRoles = ({ db, now }: Moment, sessionIds: string[]) =>
  liveSessionsAmong(db, sessionIds, now)
    .leftJoin('departments', 'departments.id', 'users.deptId')
    .leftJoin('devices', 'devices.id', 'sessions.deviceId')
    .leftJoin('userRoles', 'userRoles.userId', 'users.id')
    .leftJoin('roles', (role) => role.onRef('roles.id', '=', 'userRoles.roleId').on('roles.status', '=', 1))
    .select(['avatar', 'deptId', 'mustChangePassword', 'reachVersion', 'roles.code', 'dataScope'])
    .select(['sessions.deviceId', 'devices.name as deviceName'])
    .select(['twoFactor', 'requiresTwoFactor'])
    .select(permsOfRole.as('perms'))
    .execute();

/** Reads a session with its roles, in one query with those of the requests that came at the same time. */
const withOtherRequests = gathered((db, asked: { sessionId: string; now: number }[]) =>
  sessionsWithRoles({ db, now: Math.max(...asked.map(({ now }) => now)) }, [
    ...new Set(asked.map(({ sessionId }) => sessionId)),
  ]),
);

function actorIn(rows: Awaited<ReturnType<typeof sessionsWithRoles>>, sessionId: string) {
  const grants = rows.filter((row) => row.sessionId === sessionId);
  const [session] = grants;
  if (!session) throw notSignedIn();

  const twoFactor = session.twoFactor ? 'on' : 'missing';
  const actor: Actor = {
    id: session.id,
    username: session.username,
    nickname: session.nickname,
    avatar: session.avatar,
    sessionId,
    deviceId: session.deviceId,
    deviceName: session.deviceId && deviceLabel({ id: session.deviceId, name: session.deviceName ?? '' }),
    mustChangePassword: session.mustChangePassword === 1,
    requiredTwoFactor: grants.some((grant) => grant.requiresTwoFactor) ? twoFactor : undefined,
    ...rightsIn(grants),
    deptId: session.deptId,
    reachVersion: session.reachVersion,
  };
  return { actor, session };
}

const unusable: Partial<Record<FoundKey['state'] | 'unknown', Wording>> = {
  unknown: { en: 'This API key does not exist, or was revoked', zh: '该接口密钥不存在或已被撤销' },
  expired: { en: 'This API key has expired', zh: '该接口密钥已过期' },
  'role-disabled': { en: 'The role of this API key is disabled', zh: '该接口密钥的角色已停用' },
  'maker-disabled': { en: 'The maker of this API key is disabled', zh: '该接口密钥的创建人已被禁用' },
};

async function keyActor({ db, now }: Moment, column: 'apiKeys.id' | 'digest', value: string) {
  const [key] = await findKeys(db, now, (row) => row(column, '=', value));
  const reason = unusable[key?.state ?? 'unknown'];
  if (!key || reason) throw notSignedIn(reason);
  const actor: Actor = {
    id: key.id,
    makerId: key.makerId,
    username: `key:${key.username}`,
    nickname: asAuthor(key.name),
    avatar: '',
    sessionId: '',
    deviceId: null,
    deviceName: null,
    mustChangePassword: false,
    ...key.rights,
    deptId: key.deptId,
    reachVersion: key.reachVersion,
  };
  return { actor, key };
}

export async function authenticate(
  { db, now }: Moment,
  signer: Signer,
  authorization: string | undefined,
): Promise<Actor> {
  const token = bearerToken(authorization);
  if (isApiKey(token)) {
    const { actor, key } = await keyActor({ db, now }, 'digest', digestOf(token));
    await noteKeyUse(db, now, key).catch(unlessDiskFull);
    return actor;
  }

  const claims = readCaller(signer, authorization);
  if (!claims || !isAccessUnexpired(claims, now)) throw notSignedIn();
  const { sessionId } = claims;
  const { actor, session } = actorIn(await withOtherRequests(db, { sessionId, now }), sessionId);
  // A parcel says nothing of whether its author still has their tokens, or uses them.
  if (claims.isCarried) return { ...actor, parcelNumber: claims.generation };
  await noteUse(db, now, claims, session).catch(unlessDiskFull);
  return actor;
}

export async function reloadActor(moment: Moment, { id, makerId, sessionId }: Actor) {
  if (makerId) return (await keyActor(moment, 'apiKeys.id', id)).actor;
  return actorIn(await sessionsWithRoles(moment, [sessionId]), sessionId).actor;
}

export function authorize(actor: Actor, access: Access) {
  if (access === 'public' || access === 'account') return;
  if (actor.mustChangePassword) {
    throw new Refusal(403, codes.passwordChangeRequired, {
      en: 'Change your password first',
      zh: '请先修改密码',
    });
  }
  if (actor.requiredTwoFactor === 'missing') {
    throw new Refusal(403, codes.passwordChangeRequired, {
      en: 'Your role requires two-factor sign-in. Set it up first',
      zh: '你的角色要求开启两步验证，请先完成设置',
    });
  }
  if (access !== 'signed-in' && !holds(actor, access)) {
    throw forbidden({ en: 'You do not have permission to do this', zh: '你没有执行此操作的权限' });
  }
}

/** Whether the actor may make this call at all. */
export function authorizeCall(actor: Actor, endpoint: Endpoint) {
  if (actor.makerId && !isOpenToKeys(endpoint))
    throw forbidden({
      en: 'This call is for people, not for API keys',
      zh: '该接口仅供人员使用，接口密钥不能调用',
    });
  authorize(actor, endpoint.access);
}

/** Checks a live connection as a request is checked. It belongs to a session, so no API key gets one. */
export async function identifyListener(moment: Moment, signer: Signer, authorization: string | undefined) {
  try {
    const actor = await authenticate(moment, signer, authorization);
    authorize(actor, 'signed-in');
    return actor.makerId ? undefined : { userId: actor.id, sessionId: actor.sessionId };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
