import { expressionBuilder, sql, type SqlBool } from 'kysely';
import type { Binned, BinQuery } from '#contract/bin';
import { limits } from '#contract/limits';
import { holds } from '#contract/permissions';
import { dataScopes } from '#contract/roles';
import { day } from '../../clock';
import { oldestExpired, rowsAtOnce, type Sweep } from '../../db/expiry';
import { always, selectPage, whereAll } from '../../db/paging';
import { byPinyin } from '../../db/pinyin';
import type { Tables } from '../../db/schema';
import { mentions } from '../../db/text';
import type { Reader } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { peopleNames } from '../../record-types/names';
import { typesOf } from '../../record-types/types';
import { byReach, ownedInScope } from '../../records/scope';
import { trustedAgo } from '../../trusted-time';
import { actingWith, departmentAndBelow } from '../access/scope';
import { releaseImages } from '../images/uses';

const keptMs = limits.binDays * day;
const row = expressionBuilder<Tables, 'bin'>();

/** As the list of users would have it. Those who held ROOT are seen only by its holders. */
function usersWithin(actor: Actor) {
  if (actor.isRoot) return always;
  const inReach = {
    [dataScopes.everything]: always,
    [dataScopes.departmentAndBelow]: row('bin.deptId', 'in', departmentAndBelow(actor.deptId)),
    [dataScopes.department]: row('bin.deptId', '=', actor.deptId),
    [dataScopes.self]: row('bin.createBy', '=', actor.id),
  }[actor.dataScope];
  return sql<SqlBool>`${inReach} and bin.id not in (select id from former_users where was_root = 1)`;
}

/** Whether the actor could have deleted what a row of the bin holds. */
export async function isTheirsToRestore({ db, actor }: Reader) {
  const types = (await typesOf(db, actor)).filter((type) => holds(actor, type.permission('delete')));
  return row.or([
    ...(holds(actor, 'sys:user:delete') ? [row('resource', '=', 'users').and(usersWithin(actor))] : []),
    ...byReach(types, (type) => actingWith(actor, type.permission('delete')).dataScope).map(
      ({ first, resources }) =>
        row('resource', 'in', resources).and(ownedInScope(actor, first.permission('delete'), 'bin')),
    ),
  ]);
}

export async function binPage(call: Reader, query: BinQuery) {
  const rows = whereAll(
    call.db.selectFrom('bin').select(['id', 'resource', 'name', 'code', 'deleteBy', 'deleteTime']),
    await isTheirsToRestore(call),
    query.resource ? row('resource', '=', query.resource) : always,
    mentions(['nameFold', 'codeFold'], query.keywords, ['namePinyin']),
  );
  const { list, total } = await selectPage(rows, query, {
    unsorted: ['deleteTime', 'DESC'],
    emptyLast: { name: byPinyin('name') },
  });
  const names = new Map(
    await peopleNames(
      call.db,
      list.map(({ deleteBy }) => deleteBy),
    ),
  );
  const present = ({ deleteBy, deleteTime, ...binned }: (typeof list)[number]): Binned => ({
    ...binned,
    deletedBy: names.get(deleteBy) ?? '',
    deleteTime: new Date(deleteTime).toISOString(),
    keptUntil: new Date(deleteTime + keptMs).toISOString(),
  });
  return { list: list.map(present), total };
}

/** Lets go of what the bin has held for its time, with its timeline or its avatar. */
export const emptyBin: Sweep = async (tx) => {
  const { db, now } = tx;
  const until = () => trustedAgo(keptMs, now);
  const gone = await db
    .deleteFrom('bin')
    .where(oldestExpired({ table: 'bin', key: ['id', 'resource'], time: 'deleteTime', until }, now))
    .returning(['id', 'resource'])
    .execute();
  for (const { id: recordId, resource } of gone) {
    if (resource === 'users') await releaseImages(tx, { resource, recordId });
    else await db.deleteFrom('recordEvents').where('recordId', '=', recordId).execute();
  }
  return gone.length >= rowsAtOnce;
};
