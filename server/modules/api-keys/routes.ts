import { v7 as uuid } from 'uuid';
import { apiKeyApi, type ApiKeyForm } from '#contract/api-keys';
import { limits } from '#contract/limits';
import { countOf } from '../../db/paging';
import { pinyinOrNull } from '../../db/pinyin';
import { foldedOrNull } from '../../db/text';
import { instantOf } from '../../db/times';
import { read, write, type WriteCall } from '../../http/route';
import { authorize } from '../../identity/actor';
import { digestOf, newApiKey, revokeKeys, standingKeys } from '../../identity/api-keys';
import { invalidField, ruleBroken } from '../../refusal';
import { checkGrants, refuseStrongerUser } from '../users/rules';
import { getUser } from '../users/service';
import { keyPage } from './store';

async function createKey(call: WriteCall, { name, roleId, ...form }: ApiKeyForm) {
  const { db, actor, now } = call;
  const expiresAt = form.expiresAt ? Date.parse(form.expiresAt) : null;
  if (expiresAt !== null && expiresAt <= now)
    throw invalidField('expiresAt', { en: 'Choose a time in the future', zh: '请选择将来的时间' });
  await checkGrants(call, [roleId], undefined, 'roleId');
  if ((await countOf(standingKeys(db).where('makerId', '=', actor.id))) >= limits.apiKeysOfUser) {
    throw ruleBroken({
      en: `You have ${limits.apiKeysOfUser} keys already. Revoke one first`,
      zh: `你已有 ${limits.apiKeysOfUser} 个密钥，请先撤销一个`,
    });
  }

  const [id, key] = [uuid(), newApiKey()];
  const searched = { nameFold: foldedOrNull(name), namePinyin: pinyinOrNull(name) };
  const secret = { digest: digestOf(key), ending: key.slice(-4) };
  await db
    .insertInto('apiKeys')
    .values({ id, name, ...searched, ...secret, roleId, makerId: actor.id, createTime: now, expiresAt })
    .execute();
  call.audit({ recordId: id, after: { name, roleId, expiresAt: instantOf(expiresAt) } });
  call.publish({ type: 'changed', resource: 'api-keys' });
  return { id, key };
}

async function revokeKey(call: WriteCall, id: string) {
  const { db, actor } = call;
  const key = await standingKeys(db)
    .select(['name', 'roleId', 'makerId'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!key) return null;

  if (key.makerId !== actor.id) {
    authorize(actor, 'sys:api-key:delete');
    await refuseStrongerUser(call, await getUser(db, actor, key.makerId));
  }
  await revokeKeys(call, (row) => row('id', '=', id));
  call.audit({ recordId: id, before: key });
  return null;
}

export const apiKeyRoutes = [
  read(apiKeyApi.page, (call) => keyPage(call, call.query)),
  write(apiKeyApi.create, (call) => createKey(call, call.body)),
  write(apiKeyApi.revoke, (call) => revokeKey(call, call.params.id)),
];
