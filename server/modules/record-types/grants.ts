import { holds, rootRole } from '#contract/permissions';
import { actionsAfter, type Grant } from '#contract/record-types';
import type { RecordType } from '#contract/records/record-type';
import type { Reader, WriteCall } from '../../http/route';
import { authorize } from '../../identity/actor';
import { invalidField } from '../../refusal';
import { rolesAsSeenBy, rolesOutOfReach } from '../access/grants';
import { allMenus } from '../menus/store';
import { grantMenus } from '../roles/grant';
import { menuIdsOf } from '../roles/store';

/** What each role may do with a type's records, and whether the caller may change that. */
export async function grantsOf({ db, actor }: Reader, type: Pick<RecordType, 'actions' | 'permission'>) {
  const held = await db
    .selectFrom('roleMenus')
    .innerJoin('menus', 'menus.id', 'menuId')
    .select(['roleId', 'perm'])
    .where('perm', 'in', type.actions.map(type.permission))
    .execute();
  const outOfReach = await rolesOutOfReach(db, actor);
  const roles = (await rolesAsSeenBy(db, actor)).filter(({ code }) => code !== rootRole);
  return roles.map(({ id, name, code, dataScope, withinRights }) => ({
    roleId: id,
    name,
    dataScope,
    actions: type.actions.filter((action) =>
      held.some(({ roleId, perm }) => roleId === id && perm === type.permission(action)),
    ),
    editable: holds(actor, 'sys:role:assign') && withinRights && !outOfReach.includes(id),
    getsNewActions: code === 'ADMIN',
  }));
}

/**
 * Sets what some roles may do with a type's records, by the rules of the role editor. The `fresh` permissions have
 * only just come to be, so their designer counts as holding them.
 */
export async function applyGrants(
  call: WriteCall,
  type: RecordType,
  grants: readonly Grant[],
  fresh: readonly string[],
) {
  const unknown = grants.flatMap(({ actions }) => actions).find((action) => !type.actions.includes(action));
  if (unknown !== undefined)
    throw invalidField('grants', {
      en: `This type has no action ${unknown}`,
      zh: `该记录类型没有 ${unknown} 这一操作`,
    });
  const designer = { ...call, actor: { ...call.actor, perms: [...call.actor.perms, ...fresh] } };
  const rows = (await allMenus(call.db)).filter(({ perm }) =>
    type.actions.map(type.permission).some((one) => one === perm),
  );

  for (const grant of grants) {
    const { roleId } = grant;
    const all = await menuIdsOf(call.db, roleId);
    const held = rows.filter(({ id }) => all.includes(id));
    const before = type.actions.filter((action) => held.some(({ perm }) => perm === type.permission(action)));
    const actions = actionsAfter(grant, before);
    const perms: string[] = actions.length > 0 ? [type.access, ...actions.map(type.permission)] : [];
    const kept = held.filter(({ perm }) => perms.includes(perm));
    const lacking = perms.filter((perm) => !kept.some((row) => row.perm === perm));
    const gained = lacking.flatMap((perm) => rows.find((row) => row.perm === perm) ?? []);
    if (gained.length === 0 && kept.length === held.length) continue;
    authorize(call.actor, 'sys:role:assign');
    await grantMenus(designer, roleId, {
      base: held.map(({ id }) => id),
      menuIds: [...kept, ...gained].map(({ id }) => id),
    });
  }
}
