import { holds } from '#contract/permissions';
import { dataScopes, outranks } from '#contract/roles';
import type { User, UserForm } from '#contract/users';
import type { Reader, WriteCall } from '../../http/route';
import { personOf } from '../../identity/actor';
import { forbidden, invalidField } from '../../refusal';
import { rolesAsSeenBy, strongerRoleIds } from '../access/grants';
import { rootHolders } from '../access/scope';
import { findDepartment } from '../departments/store';
import { userTable } from './lists';

export async function refuseStrongerUser(
  { db, actor }: Reader,
  user: Pick<User, 'id' | 'username' | 'roleIds'>,
) {
  if (outranks(user, { userId: actor.id, strongerRoleIds: await strongerRoleIds(db, actor) })) {
    throw forbidden({
      en: `${user.username} holds rights that you do not`,
      zh: `${user.username} 拥有你不具备的权限`,
    });
  }
}

export async function checkDepartment({ db, actor }: Reader, deptId: string | null) {
  if (deptId === null) {
    // Someone who sees by department would lose sight of this user.
    if (actor.dataScope === dataScopes.everything || actor.dataScope === dataScopes.self) return;
    throw forbidden(
      { en: 'Choose a department within your data scope', zh: '请选择你数据权限内的部门' },
      'deptId',
    );
  }
  if (!(await findDepartment(db, actor, deptId, 'deptId'))) {
    throw invalidField('deptId', { en: 'This department does not exist', zh: '该部门不存在' });
  }
}

/** `userId` is who gets the roles, if they have an account already. */
export async function checkGrants(
  { db, actor }: Reader,
  roleIds: string[],
  userId?: string,
  field = 'roleIds',
) {
  if (roleIds.length === 0) return;
  const roles = await rolesAsSeenBy(db, actor);
  for (const id of roleIds) {
    const role = roles.find((candidate) => candidate.id === id);
    if (role?.status !== 1) {
      throw invalidField(field, {
        en: 'This role is disabled or does not exist',
        zh: '该角色已禁用或不存在',
      });
    }
    if (!role.withinRights) {
      throw forbidden(
        { en: 'You cannot grant a role with rights that you lack', zh: '不能授予超出你自身权限的角色' },
        field,
      );
    }
    if (role.othersOnly && userId === personOf(actor)) {
      throw forbidden(
        {
          en: 'You cannot give yourself a role with a permission that you lack',
          zh: '不能为自己添加含有你不具备的权限的角色',
        },
        field,
      );
    }
  }
}

/** Whoever reads an account's mail can set its password. */
export function checkEmailChange({ actor }: Reader, userId: string) {
  if (actor.makerId)
    throw forbidden(
      { en: 'An API key cannot change an account’s email', zh: '接口密钥不能修改账号的邮箱' },
      'email',
    );
  if (userId === actor.id) {
    throw forbidden(
      {
        en: 'Change your own email in the personal centre, with a code sent to it',
        zh: '请在个人中心通过验证码修改自己的邮箱',
      },
      'email',
    );
  }
  if (holds(actor, 'sys:user:reset-password')) return;
  throw forbidden(
    {
      en: 'Changing someone’s email needs the permission to set their password',
      zh: '修改他人邮箱需要重置密码的权限',
    },
    'email',
  );
}

/** Checks what the form changes. What it leaves as stored is not the caller's doing. */
export async function checkUser(call: WriteCall, id: string, form: UserForm, stored?: User) {
  if (stored && form.username !== stored.username)
    throw invalidField('username', { en: 'A username cannot be changed', zh: '用户名不能修改' });
  await userTable.refuseTaken(call, id, form, stored);
  if (stored && form.email !== stored.email) checkEmailChange(call, stored.id);
  if (form.deptId !== stored?.deptId) await checkDepartment(call, form.deptId);
  await checkGrants(
    call,
    form.roleIds.filter((id) => !stored?.roleIds.includes(id)),
    stored?.id,
  );
  if (stored?.id === personOf(call.actor) && form.status === 0) {
    throw invalidField('status', { en: 'You cannot disable your own account', zh: '不能禁用自己的账号' });
  }
}

/** Run after a write. Only holders of ROOT can touch each other, so nobody else can remove the last. */
export async function refuseLosingRoot({ db, actor }: WriteCall) {
  if (!actor.isRoot) return;
  const canSignIn = await db
    .selectFrom('users')
    .select('id')
    .where('id', 'in', rootHolders)
    .where('status', '=', 1)
    .where('passwordHash', 'is not', null)
    .executeTakeFirst();
  if (canSignIn) return;
  throw invalidField('roleIds', {
    en: 'At least one super administrator must be able to sign in',
    zh: '必须至少保留一名可登录的超级管理员',
  });
}
