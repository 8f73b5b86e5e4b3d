import { menuApi, type MenuOption } from '#contract/menus';
import { type Role, roleApi } from '#contract/roles';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { takesBody } from '@/api/features';
import { tickedAmong } from './grants';

/** A role with every menu that it could hold, and in `base` those that it held when they were loaded. */
export interface Grant {
  role: Role;
  tree: MenuOption[];
  base: string[];
}

/** Always from the server: a stored copy could show rights that the role no longer has. */
export async function loadGrant(role: Role, options: ActionOptions): Promise<Grant> {
  const [tree, base] = await Promise.all([
    call(menuApi.options, {}, options),
    call(roleApi.menuIds, { params: { id: role.id } }, options),
  ]);
  return { role, tree, base: base.toSorted() };
}

/** Another server takes a bare list, and the last one to be saved wins. */
export function saveGrant({ role, tree, base }: Grant, menuIds: string[], options: ActionOptions) {
  const body = takesBody(roleApi.grant) ? { menuIds: tickedAmong(tree, menuIds), base } : menuIds;
  return call(roleApi.grant, { params: { id: role.id }, body }, options);
}
