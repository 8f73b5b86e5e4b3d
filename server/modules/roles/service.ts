import { rootRole } from '#contract/permissions';
import { dataScopes, type RoleForm, roleForm, roleList } from '#contract/roles';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, refuseUnseenChanges, sameForm } from '../../db/merge';
import { countOf, hasRow } from '../../db/paging';
import type { Db } from '../../db/schema';
import type { WriteCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { standingKeys } from '../../identity/api-keys';
import { mergeEdit } from '../../records/forms';
import { forbidden, invalidField, notFound, ruleBroken } from '../../refusal';
import { announceRanks, announceRights, refuseRolesBeyond, refuseWiderRole } from '../access/grants';
import { copyRoleNames } from '../users/store';
import { roleTable, visibleRoles } from './store';

const rootIsFixed = () => forbidden({ en: 'The ROOT role cannot be changed', zh: 'ROOT 角色不能修改' });

async function findRole(db: Db, actor: Actor, id: string) {
  const role = await visibleRoles(db, actor).where('id', '=', id).executeTakeFirst();
  if (!role && (await hasRow(db, 'roles', id))) throw rootIsFixed();
  return role && roleTable.present(role);
}

export async function getRole(db: Db, actor: Actor, id: string) {
  const role = await findRole(db, actor, id);
  if (!role) throw notFound({ en: 'This role no longer exists', zh: '该角色已不存在' });
  return role;
}

export async function refuseUntouchable(call: WriteCall, role: { id: string; code: string }) {
  if (role.code === rootRole) throw rootIsFixed();
  await refuseRolesBeyond(call, [role.id]);
}

async function checkRole(call: WriteCall, id: string, form: RoleForm, stored?: RoleForm) {
  await roleTable.refuseTaken(call, id, form, stored);
  if (form.dataScope < call.actor.dataScope) {
    throw forbidden(
      { en: 'You cannot give a wider data scope than your own', zh: '不能授予超出你自身范围的数据权限' },
      'dataScope',
    );
  }
}

export async function createRole(call: WriteCall, wantedId: string | null | undefined, form: RoleForm) {
  const id = await claimId(call.db, 'roles', wantedId);
  await checkRole(call, id, form);
  await roleTable.insert(call, id, form);
  if (form.dataScope !== dataScopes.self) await announceRanks(call);
  return { id };
}

export async function updateRole(call: WriteCall, id: string, edit: Edit) {
  const stored = await getRole(call.db, call.actor, id);
  await refuseUntouchable(call, stored);
  const form = mergeEdit(roleList, stored, edit);
  if (sameForm(form, stored)) return null;

  if (form.status === 0 && !call.actor.isRoot && call.actor.roles.includes(stored.code)) {
    throw invalidField('status', {
      en: 'You cannot disable a role that you hold',
      zh: '不能停用自己拥有的角色',
    });
  }
  await checkRole(call, id, form, stored);
  await roleTable.update(call, id, form);
  await refuseWiderRole(call, id);
  call.record('roles', id, { before: formOf(roleForm, stored), after: form });
  if (form.name !== stored.name) await copyRoleNames(call, id);
  await announceRights(call, id);
  if (form.dataScope !== stored.dataScope) await announceRanks(call);
  return null;
}

async function refuseRoleOfKeys({ db, now }: WriteCall, { id, name }: { id: string; name: string }) {
  const keys = await countOf(
    standingKeys(db)
      .where('roleId', '=', id)
      .where((key) => key('expiresAt', 'is', null).or('expiresAt', '>', now)),
  );
  if (keys === 0) return;
  throw ruleBroken({
    en: `${name} is the role of ${keys === 1 ? '1 API key. Revoke it' : `${keys} API keys. Revoke them`} first`,
    zh: `仍有 ${keys} 个接口密钥使用角色“${name}”，请先撤销`,
  });
}

export async function deleteRole(call: WriteCall, id: string, base: Fields | undefined) {
  const stored = await findRole(call.db, call.actor, id);
  if (!stored) return;
  await refuseUntouchable(call, stored);
  refuseUnseenChanges(roleForm, stored, base);

  const holders = await countOf(call.db.selectFrom('userRoles').where('roleId', '=', id));
  if (holders > 0) {
    throw ruleBroken({
      en: `${stored.name} is held by ${holders === 1 ? '1 user' : `${holders} users`}. Give them another role first`,
      zh: `仍有 ${holders} 名用户拥有角色“${stored.name}”，请先为他们更换角色`,
    });
  }
  await refuseRoleOfKeys(call, stored);
  await call.db.deleteFrom('roles').where('id', '=', id).execute();
  call.record('roles', id, { before: formOf(roleForm, stored) });
}
