import { sql } from 'kysely';
import { codes } from '#contract/codes';
import { deviceLabel } from '#contract/devices';
import type { Access } from '#contract/endpoint';
import { holds, rootRole } from '#contract/permissions';
import { isTypePermission } from '#contract/records/names';
import { type DataScope, dataScopes } from '#contract/roles';
import { gathered } from '../db/gathered';
import { unlessDiskFull } from '../db/outages';
import type { Db } from '../db/schema';
import { forbidden, Refusal } from '../refusal';
import { isAccessUnexpired, liveSessionsAmong, noteUse } from './sessions';
import { readCaller, type Signer } from './tokens';

/** A signed-in user with the rights they hold at this moment. */
export interface Actor {
  id: string;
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
  isRoot: boolean;
  roles: string[];
  /** In no order, and once for each role that gives it. */
  perms: string[];
  /** The widest of their roles'. */
  dataScope: DataScope;
  /** For each `record:` permission that only narrower roles give, the widest scope among those. */
  narrowerScopes: Record<string, DataScope>;
  deptId: string | null;
  /** That of their department. */
  reachVersion: number | null;
}

interface Moment {
  db: Db;
  now: number;
}

const notSignedIn = () =>
  new Refusal(401, codes.accessTokenInvalid, {
    en: 'The access token is missing, expired or revoked',
    zh: '访问令牌缺失、已过期或已失效',
  });

const permsOfRole = sql<string | null>`(
  select string_agg(perm, ${'\n'}) from role_menus join menus on menus.id = menu_id
  where role_id = roles.id and perm <> ''
)`;

/** For each of these sessions that is live, a row for each enabled role, and one even without any. */
const sessionsWithRoles = ({ db, now }: Moment, sessionIds: string[]) =>
  liveSessionsAmong(db, sessionIds, now)
    .leftJoin('departments', 'departments.id', 'users.deptId')
    .leftJoin('devices', 'devices.id', 'sessions.deviceId')
    .leftJoin('userRoles', 'userRoles.userId', 'users.id')
    .leftJoin('roles', (role) => role.onRef('roles.id', '=', 'userRoles.roleId').on('roles.status', '=', 1))
    .select(['avatar', 'deptId', 'mustChangePassword', 'reachVersion', 'roles.code', 'dataScope'])
    .select(['sessions.deviceId', 'devices.name as deviceName'])
    .select(permsOfRole.as('perms'))
    .execute();

/** The same, in one query with those of other requests. */
const withOtherRequests = gathered((db, asked: { sessionId: string; now: number }[]) =>
  sessionsWithRoles({ db, now: Math.max(...asked.map(({ now }) => now)) }, [
    ...new Set(asked.map(({ sessionId }) => sessionId)),
  ]),
);

function narrowerScopesIn(
  roles: readonly { perms: string | null; dataScope: number | null }[],
  widest: DataScope,
) {
  const scopes = new Map<string, DataScope>();
  for (const scope of Object.values(dataScopes).toReversed()) {
    const perms = roles.flatMap((role) => (role.dataScope === scope && role.perms?.split('\n')) || []);
    for (const perm of perms.filter(isTypePermission)) scopes.set(perm, scope);
  }
  return Object.fromEntries([...scopes].filter(([, scope]) => scope !== widest));
}

function actorIn(rows: Awaited<ReturnType<typeof sessionsWithRoles>>, sessionId: string) {
  const grants = rows.filter((row) => row.sessionId === sessionId);
  const [session] = grants;
  if (!session) throw notSignedIn();

  const roles = grants.flatMap((grant) => grant.code ?? []).toSorted();
  const isRoot = roles.includes(rootRole);
  const widest = Object.values(dataScopes).find((scope) => grants.some((grant) => grant.dataScope === scope));
  const actor: Actor = {
    id: session.id,
    username: session.username,
    nickname: session.nickname,
    avatar: session.avatar,
    sessionId,
    deviceId: session.deviceId,
    deviceName: session.deviceId && deviceLabel({ id: session.deviceId, name: session.deviceName ?? '' }),
    mustChangePassword: session.mustChangePassword === 1,
    isRoot,
    roles,
    perms: grants.flatMap((grant) => grant.perms?.split('\n') ?? []),
    dataScope: isRoot ? dataScopes.everything : (widest ?? dataScopes.self),
    narrowerScopes: isRoot || !widest ? {} : narrowerScopesIn(grants, widest),
    deptId: session.deptId,
    reachVersion: session.reachVersion,
  };
  return { actor, session };
}

export async function authenticate(
  { db, now }: Moment,
  signer: Signer,
  authorization: string | undefined,
): Promise<Actor> {
  const claims = readCaller(signer, authorization);
  if (!claims || !isAccessUnexpired(claims, now)) throw notSignedIn();
  const { sessionId } = claims;
  const { actor, session } = actorIn(await withOtherRequests(db, { sessionId, now }), sessionId);
  // A parcel says nothing of whether its author still has their tokens, or uses them.
  if (claims.isCarried) return { ...actor, parcelNumber: claims.generation };
  await noteUse(db, now, claims, session).catch(unlessDiskFull);
  return actor;
}

export const reloadActor = async (moment: Moment, { sessionId }: Actor) =>
  actorIn(await sessionsWithRoles(moment, [sessionId]), sessionId).actor;

export function authorize(actor: Actor, access: Access) {
  if (access === 'public' || access === 'account') return;
  if (actor.mustChangePassword) {
    throw new Refusal(403, codes.passwordChangeRequired, {
      en: 'Change your password first',
      zh: '请先修改密码',
    });
  }
  if (access !== 'signed-in' && !holds(actor, access)) {
    throw forbidden({ en: 'You do not have permission to do this', zh: '你没有执行此操作的权限' });
  }
}

/** Checks a live connection as a request is checked. */
export async function identifyListener(moment: Moment, signer: Signer, authorization: string | undefined) {
  try {
    const actor = await authenticate(moment, signer, authorization);
    authorize(actor, 'signed-in');
    return { userId: actor.id, sessionId: actor.sessionId };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
