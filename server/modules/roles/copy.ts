import { holds, rootRole } from '#contract/permissions';
import { roleApi, type RoleForm } from '#contract/roles';
import type { WriteCall } from '../../http/route';
import { forbidden, invalidField } from '../../refusal';
import { announceRanks, refusePermsBeyond, refuseWiderRole } from '../access/grants';
import { allMenus } from '../menus/store';
import { createRole } from './service';
import { menuIdsOf, storeMenuIds } from './store';

/** A role with its menus, if the caller could have granted every one of them by hand. */
async function originalToCopy({ db, actor }: WriteCall, roleId: string) {
  if (!holds(actor, roleApi.grant.access)) {
    throw forbidden(
      { en: 'Copying a role needs the permission to assign permissions', zh: '复制角色需要分配权限的权限' },
      'copyOf',
    );
  }
  const role = await db
    .selectFrom('roles')
    .select(['code', 'requiresTwoFactor'])
    .where('id', '=', roleId)
    .executeTakeFirst();
  if (!role)
    throw invalidField('copyOf', { en: 'The role to copy no longer exists', zh: '要复制的角色已不存在' });
  // Its rights come from its code, not from any menu.
  if (role.code === rootRole)
    throw forbidden({ en: 'The ROOT role cannot be copied', zh: 'ROOT 角色不能复制' }, 'copyOf');

  const menuIds = await menuIdsOf(db, roleId);
  const held = new Set(menuIds);
  const menus = (await allMenus(db)).filter((menu) => held.has(menu.id));
  refusePermsBeyond(actor, menus, 'copyOf');
  return { menuIds, requiresTwoFactor: role.requiresTwoFactor === 1 };
}

/** Adds a role with the menus of another. The log tells of it as of a role that was added and then granted them. */
export async function copyRole(
  call: WriteCall,
  originalId: string,
  wantedId: string | null | undefined,
  form: Omit<RoleForm, 'requiresTwoFactor'> & { requiresTwoFactor?: boolean | undefined },
) {
  const { menuIds, ...original } = await originalToCopy(call, originalId);
  const requiresTwoFactor = form.requiresTwoFactor ?? original.requiresTwoFactor;
  const { id } = await createRole(call, wantedId, { ...form, requiresTwoFactor });
  if (menuIds.length === 0) return { id };

  await storeMenuIds(call.db, id, menuIds);
  await refuseWiderRole(call, id);
  const { method, path } = roleApi.grant;
  call.audit({ recordId: id, action: `${method} ${path}`, before: { menuIds: [] }, after: { menuIds } });
  await announceRanks(call);
  return { id };
}
