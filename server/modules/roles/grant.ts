import { lineage, subtree } from '#contract/tree';
import { sameValue } from '../../db/merge';
import type { WriteCall } from '../../http/route';
import { invalidField } from '../../refusal';
import { announceRights, refusePermsBeyond } from '../access/grants';
import { getRole, refuseUntouchable } from './service';
import { menuIdsOf, storeMenuIds } from './store';

/** Sets the menu rows that a role holds. With `base`, applies only what its editor added and took away. */
export async function grantMenus(
  call: WriteCall,
  id: string,
  { menuIds, base }: { menuIds: string[]; base?: string[] | undefined },
) {
  const { db, actor } = call;
  await refuseUntouchable(call, await getRole(db, actor, id));
  const menus = await db.selectFrom('menus').select(['id', 'parentId', 'perm']).execute();
  const before = await menuIdsOf(db, id);

  const seen = base ?? before;
  const added = menuIds.filter((menuId) => !seen.includes(menuId));
  if (!added.every((menuId) => menus.some((menu) => menu.id === menuId))) {
    throw invalidField('menuIds', {
      en: 'One of these menus no longer exists',
      zh: '所选菜单中有的已不存在',
    });
  }
  // Taking a page away also takes the buttons that a colleague has granted on it meanwhile.
  const taken = seen.filter(
    (menuId) => !menuIds.includes(menuId) && menus.some((menu) => menu.id === menuId && menu.perm),
  );
  const gone = new Set(taken.flatMap((menuId) => [...subtree(menus, menuId)]));
  const kept = before.filter((menuId) =>
    seen.includes(menuId) ? menuIds.includes(menuId) : !gone.has(menuId),
  );
  const after = [...new Set([...kept, ...added].flatMap((menuId) => lineage(menus, menuId)))].toSorted();
  if (sameValue(before, after)) return null;

  refusePermsBeyond(
    actor,
    menus.filter((menu) => after.includes(menu.id)),
  );
  await storeMenuIds(db, id, after);
  call.audit({
    recordId: id,
    before: { menuIds: before.filter((menuId) => !after.includes(menuId)) },
    after: { menuIds: after.filter((menuId) => !before.includes(menuId)) },
  });
  await announceRights(call, id);
  return null;
}
