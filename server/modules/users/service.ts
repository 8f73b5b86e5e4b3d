import { type PasswordState, type User, type UserForm, userForm, userList } from '#contract/users';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, refuseUnseenChanges, sameForm } from '../../db/merge';
import { hasRow } from '../../db/paging';
import type { Db } from '../../db/schema';
import type { WriteCall } from '../../http/route';
import { type Actor, personOf } from '../../identity/actor';
import { revokeKeys } from '../../identity/api-keys';
import { endSessionsOf } from '../../identity/sessions';
import { accountKey } from '../../identity/throttle';
import { noLongerThere } from '../../records/bin';
import { mergeEdit } from '../../records/forms';
import { ruleBroken } from '../../refusal';
import { outsideScope } from '../access/scope';
import { forgiveWrongCodes } from '../codes/wrong-codes';
import { uncountRecipient } from '../recipients/uncount';
import { holdAvatar } from './avatars';
import { binUser } from './bin';
import { visibleUsers, withRoleIds } from './lists';
import { checkUser, refuseLosingRoot, refuseStrongerUser } from './rules';
import { insertUsers, isMoved, removeUser, setPassword, storeUser } from './store';

/** Nothing if there is no such user; a refusal if there is, out of the actor's sight. */
async function findUser(db: Db, actor: Actor, id: string): Promise<User | undefined> {
  const [user] = await withRoleIds(db, await visibleUsers(db, actor).where('id', '=', id).execute());
  if (!user && (await hasRow(db, 'users', id))) {
    throw outsideScope();
  }
  return user;
}

export async function getUser(db: Db, actor: Actor, id: string): Promise<User> {
  const user = await findUser(db, actor, id);
  if (!user) throw await noLongerThere(db, userList, id);
  return user;
}

export async function createUser(call: WriteCall, wantedId: string | null | undefined, form: UserForm) {
  const id = await claimId(call.db, 'users', wantedId);
  await checkUser(call, id, form);
  await insertUsers(call, [{ id, form }], call.actor.id);
  if (form.avatar) await holdAvatar(call, id, form.avatar);
  return { id };
}

/** Stores a form that has passed its checks, and tells the user's open consoles. */
export async function changeUser(call: WriteCall, stored: User, form: UserForm) {
  await storeUser(call, stored, form);
  call.record('users', stored.id, { before: formOf(userForm, stored), after: form });
  call.publish({ type: 'changed', resource: 'profile', userId: stored.id });
  if (form.avatar !== stored.avatar) await holdAvatar(call, stored.id, form.avatar);

  if (form.status === 0) await endSessionsOf(call, stored.id);
  else if (isMoved(stored, form)) call.publish({ type: 'rights', userId: stored.id });
}

export async function updateUser(call: WriteCall, id: string, edit: Edit) {
  const stored = await getUser(call.db, call.actor, id);
  await refuseStrongerUser(call, stored);
  const form = mergeEdit(userList, stored, edit);
  if (sameForm(form, stored)) return null;

  // These decide what the user may do, and who may touch them.
  const changesRights = isMoved(stored, form) || form.status !== stored.status;
  if (changesRights) call.runAlone();
  await checkUser(call, id, form, stored);
  await changeUser(call, stored, form);
  if (changesRights) await refuseLosingRoot(call);
  return null;
}

export async function deleteUser(call: WriteCall, id: string, base: Fields | undefined) {
  const stored = await findUser(call.db, call.actor, id);
  if (!stored) return;
  if (id === personOf(call.actor))
    throw ruleBroken({ en: 'You cannot delete your own account', zh: '不能删除自己的账号' });
  await refuseStrongerUser(call, stored);
  refuseUnseenChanges(userForm, stored, base);

  await endSessionsOf(call, id);
  await revokeKeys(call, (key) => key('makerId', '=', id));
  await binUser(call, stored);
  await uncountRecipient(call, id);
  await removeUser(call, id);
  call.record('users', id, { before: formOf(userForm, stored) });
}

export async function resetPassword(
  call: WriteCall,
  id: string,
  passwordHash: string,
  replaces?: PasswordState,
) {
  const user = await getUser(call.db, call.actor, id);
  await refuseStrongerUser(call, user);
  if (replaces && replaces !== user.passwordState) {
    throw ruleBroken({
      en: 'Their password has been set in the meantime, and stays as it is',
      zh: '其密码在此期间已被设置，现保持不变',
    });
  }
  await forgiveWrongCodes(call, accountKey(user.username));
  await setPassword(call, id, passwordHash, { mustChange: true });
  await endSessionsOf(call, id);
  return null;
}
