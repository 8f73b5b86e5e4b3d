import type { Wording } from '#contract/language';
import type { User, UserForm } from '#contract/users';
import { sameValue } from '../../db/merge';
import type { Reader } from '../../http/route';
import { personOf } from '../../identity/actor';
import { invalidField, Refusal } from '../../refusal';
import { findDepartment } from '../departments/store';
import { checkDepartment, checkEmailChange, checkGrants, refuseStrongerUser } from '../users/rules';

const ownAccess = {
  en: 'An import cannot change this for your own account',
  zh: '不能通过导入修改自己账号的此项',
};

/** The form offers enabled departments only. */
async function checkOpenDepartment(call: Reader, deptId: string | null) {
  await checkDepartment(call, deptId);
  if (deptId && (await findDepartment(call.db, call.actor, deptId))?.status === 0)
    throw invalidField('deptId', { en: 'This department is disabled', zh: '该部门已停用' });
}

/** The form's own rules. Rows share departments and roles, so each distinct question is asked once. */
export function ruleChecker(call: Reader) {
  const answers = new Map<string, Wording | undefined>();
  async function ask(field: keyof UserForm, subject: unknown, rule: () => Promise<void> | void) {
    const key = JSON.stringify([field, subject]);
    if (!answers.has(key)) {
      try {
        await rule();
        answers.set(key, undefined);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        answers.set(key, error.wording);
      }
    }
    return answers.get(key);
  }

  return async (
    form: UserForm,
    stored?: User,
  ): Promise<Partial<Record<keyof UserForm, Wording | undefined>>> => {
    if (stored?.id === personOf(call.actor)) {
      if (!sameValue(form.roleIds, stored.roleIds)) return { roleIds: ownAccess };
      if (form.status !== stored.status) return { status: ownAccess };
    } else if (stored && (await ask('username', stored.roleIds, () => refuseStrongerUser(call, stored)))) {
      return { username: { en: 'This user holds rights that you do not', zh: '该用户拥有你不具备的权限' } };
    }
    const granted = form.roleIds.filter((id) => !stored?.roleIds.includes(id));
    const moved = form.deptId !== stored?.deptId;
    const readdressed = stored && form.email !== stored.email;
    return {
      email: readdressed
        ? await ask('email', stored.id === call.actor.id, () => checkEmailChange(call, stored.id))
        : undefined,
      roleIds: await ask('roleIds', granted, () => checkGrants(call, granted)),
      deptId: moved
        ? await ask('deptId', form.deptId, () => checkOpenDepartment(call, form.deptId))
        : undefined,
    };
  };
}
