import { roleApi } from '#contract/roles';
import { formOf } from '../../db/merge';
import { merging, read, removing, write } from '../../http/route';
import { rolesAsSeenBy, rolesOutOfReach } from '../access/grants';
import { changesSince } from '../sync/changes-since';
import { copyRole } from './copy';
import { grantMenus } from './grant';
import { createRole, deleteRole, getRole, updateRole } from './service';
import { holderCounts, menuIdsOf, roleTable, visibleRoles } from './store';

export const roleRoutes = [
  read(roleApi.page, async ({ db, actor, query }) => {
    const { list, total } = await roleTable.page(visibleRoles(db, actor), query);
    return { list: list.map(roleTable.present), total };
  }),

  read(roleApi.sync, ({ db, actor, query }) =>
    changesSince(db, query, {
      resource: 'roles',
      visible: visibleRoles(db, actor),
      scopeKey: String(actor.isRoot),
      present: (rows) => rows.map(roleTable.present),
    }),
  ),

  read(roleApi.options, async ({ db, actor }) =>
    (await rolesAsSeenBy(db, actor))
      .filter((role) => role.status === 1 && role.withinRights)
      .map((role) => ({ value: role.id, label: role.name, othersOnly: role.othersOnly || undefined })),
  ),

  read(roleApi.holders, async ({ db, actor }) => {
    const counts = new Map((await holderCounts(db, actor)).map(({ id, count }) => [id, count]));
    const outOfReach = await rolesOutOfReach(db, actor);
    return [...new Set([...counts.keys(), ...outOfReach])].map((id) => ({
      id,
      count: counts.get(id) ?? 0,
      outOfReach: outOfReach.includes(id) || undefined,
    }));
  }),

  read(roleApi.form, async ({ db, actor, params }) =>
    formOf(roleApi.form.result, await getRole(db, actor, params.id)),
  ),
  read(roleApi.menuIds, async ({ db, actor, params }) =>
    menuIdsOf(db, (await getRole(db, actor, params.id)).id),
  ),

  write(roleApi.create, ({ body: { id, copyOf, ...form }, ...call }) =>
    copyOf
      ? copyRole(call, copyOf, id, form)
      : createRole(call, id, { ...form, requiresTwoFactor: form.requiresTwoFactor ?? false }),
  ),
  write(merging(roleApi.update), (call) => updateRole(call, call.params.id, call.body)),
  write(roleApi.setStatus, (call) => updateRole(call, call.params.id, call.query)),
  write(roleApi.remove, (call) => removing(call, (id, base) => deleteRole(call, id, base))),
  write(roleApi.grant, ({ params, body, ...call }) =>
    grantMenus(call, params.id, Array.isArray(body) ? { menuIds: body } : body),
  ),
];
