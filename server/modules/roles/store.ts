import { sql } from 'kysely';
import type { Page } from '#contract/lists';
import { rootRole } from '#contract/permissions';
import { builtInNames, type Role, type RoleForm, type RoleQuery } from '#contract/roles';
import { batches } from '../../db/batches';
import { selectPage } from '../../db/paging';
import { byPinyin, pinyinOrNull, presentNamed } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { foldedOrNull, mentions, translatedAs } from '../../db/text';
import { createdAt } from '../../db/times';
import type { Tx } from '../../db/transaction';
import type { Actor } from '../../identity/actor';
import { usersInScope } from '../access/scope';

/** ROOT is seen only by its holders. */
export const visibleRoles = (db: Db, actor: Actor) =>
  db
    .selectFrom('roles')
    .select(['id', 'name', 'namePinyin', 'code', 'dataScope', 'sort', 'status', 'createTime', 'updateTime'])
    .$if(!actor.isRoot, (roles) => roles.where('code', '!=', rootRole));

export async function rolePage(db: Db, actor: Actor, query: RoleQuery): Promise<Page<Role>> {
  const texts = { name: 'nameFold', code: 'codeFold' };
  let rows = visibleRoles(db, actor).where((row) =>
    row.or([
      mentions(Object.values(texts), query.keywords, ['namePinyin']),
      translatedAs('name', builtInNames, query.keywords),
    ]),
  );
  if (query.status !== undefined) rows = rows.where('status', '=', query.status);
  const { list, total } = await selectPage(rows, query, {
    unsorted: ['sort', 'ASC'],
    emptyLast: { ...texts, name: byPinyin('name') },
  });
  return { list: list.map(presentNamed), total };
}

export const holderCounts = (db: Db, actor: Actor) =>
  db
    .selectFrom('userRoles')
    .innerJoin('users', 'users.id', 'userRoles.userId')
    .select(['roleId as id', sql<number>`count(*)`.as('count')])
    .where(usersInScope(actor))
    .groupBy('roleId')
    .execute();

const columnsOf = (form: RoleForm) => ({
  ...form,
  nameFold: foldedOrNull(form.name),
  namePinyin: pinyinOrNull(form.name),
  codeFold: foldedOrNull(form.code),
});

export async function insertRole(tx: Tx, id: string, form: RoleForm) {
  await tx.db
    .insertInto('roles')
    .values({ id, ...columnsOf(form), ...createdAt(tx.now) })
    .execute();
  tx.record('roles', id, { after: form });
}

export async function storeRole({ db, now }: Tx, id: string, form: RoleForm) {
  await db
    .updateTable('roles')
    .set({ ...columnsOf(form), updateTime: now })
    .where('id', '=', id)
    .execute();
}

export async function menuIdsOf(db: Db, roleId: string) {
  const rows = await db
    .selectFrom('roleMenus')
    .select('menuId')
    .where('roleId', '=', roleId)
    .orderBy('menuId')
    .execute();
  return rows.map(({ menuId }) => menuId);
}

export async function storeMenuIds(db: Db, roleId: string, menuIds: readonly string[]) {
  await db.deleteFrom('roleMenus').where('roleId', '=', roleId).execute();
  for (const batch of batches(menuIds.map((menuId) => ({ roleId, menuId })))) {
    await db.insertInto('roleMenus').values(batch).execute();
  }
}
