import { bringsPage } from '#contract/menu-grants';
import { type Menu, menuTypes } from '#contract/menus';
import { lineage } from '#contract/tree';
import { sameValue } from '../../db/merge';
import type { WriteCall } from '../../http/route';
import { invalidField } from '../../refusal';
import { announceRanks, announceRights, refusePermsBeyond, refuseWiderRole } from '../access/grants';
import { allMenus } from '../menus/store';
import { getRole, refuseUntouchable } from './service';
import { menuIdsOf, storeMenuIds } from './store';

/**
 * The chosen rows with the directories above them, which give nothing by themselves, and the pages that their
 * actions bring. An action that the role held without its page, as after a move, does not bring it later.
 */
function withImplied(menus: readonly Menu[], chosen: readonly string[], before: readonly string[]) {
  const byId = new Map(menus.map((menu) => [menu.id, menu]));
  const directories = chosen
    .flatMap((id) => lineage(menus, id))
    .filter((id) => byId.get(id)?.type === menuTypes.directory);
  const pages = chosen.flatMap((id) => {
    const row = byId.get(id);
    const parent = byId.get(row?.parentId ?? '');
    if (!row || !parent || !bringsPage(row, parent)) return [];
    return before.includes(id) && !before.includes(parent.id) ? [] : parent.id;
  });
  return [...new Set([...chosen, ...directories, ...pages])].toSorted();
}

/** Sets the menu rows that a role holds. With `base`, applies only what its editor added and took away. */
export async function grantMenus(
  call: WriteCall,
  id: string,
  { menuIds, base }: { menuIds: string[]; base?: string[] | undefined },
) {
  const { db, actor } = call;
  await refuseUntouchable(call, await getRole(db, actor, id));
  const menus = await allMenus(db);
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
  const taken = menus.filter((menu) => menu.perm && seen.includes(menu.id) && !menuIds.includes(menu.id));
  const gone = menus
    .filter(({ type, parentId }) => type === menuTypes.button && taken.some((page) => page.id === parentId))
    .map((menu) => menu.id);
  const kept = before.filter((menuId) =>
    seen.includes(menuId) ? menuIds.includes(menuId) : !gone.includes(menuId),
  );
  const after = withImplied(menus, [...kept, ...added], before);
  if (sameValue(before, after)) return null;

  const gained = after.filter((menuId) => !before.includes(menuId));
  refusePermsBeyond(
    actor,
    menus.filter((menu) => gained.includes(menu.id)),
  );
  await storeMenuIds(db, id, after);
  await refuseWiderRole(call, id);
  call.audit({
    recordId: id,
    before: { menuIds: before.filter((menuId) => !after.includes(menuId)) },
    after: { menuIds: gained },
  });
  await announceRights(call, id);
  await announceRanks(call);
  return null;
}
