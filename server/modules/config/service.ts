import { checkedConfigForm, type ConfigForm, configForm, isSettingKey } from '#contract/config';
import { fold } from '#contract/fold';
import { keepingUntouched } from '#contract/untouched';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, merge, refuseUnseenChanges, sameForm } from '../../db/merge';
import type { Db } from '../../db/schema';
import { sameText } from '../../db/text';
import type { Tx } from '../../db/transaction';
import { invalidField, notFound, ruleBroken, validated } from '../../refusal';
import { announceRights } from '../access/grants';
import { allConfig, insertConfig, storeConfig } from './store';

const findConfig = (db: Db, id: string) => allConfig(db).where('id', '=', id).executeTakeFirst();

export async function getConfig(db: Db, id: string) {
  const config = await findConfig(db, id);
  if (!config) throw notFound({ en: 'This setting no longer exists', zh: '该配置已不存在' });
  return config;
}

async function refuseTakenKey({ db, lock }: Tx, id: string, key: string) {
  await lock(`config key ${fold(key)}`);
  if (await allConfig(db).where(sameText('configKeyFold', key)).where('id', '!=', id).executeTakeFirst()) {
    throw invalidField('configKey', { en: 'Another setting has this key', zh: '该配置键已被使用' });
  }
}

export async function createConfig(tx: Tx, wantedId: string | null | undefined, form: ConfigForm) {
  const id = await claimId(tx.db, 'config', wantedId);
  await refuseTakenKey(tx, id, form.configKey);
  await insertConfig(tx, id, form);
  return { id };
}

export async function updateConfig(tx: Tx, id: string, edit: Edit) {
  const stored = await getConfig(tx.db, id);
  // Other writes go by the built-in settings.
  if (isSettingKey(stored.configKey)) tx.runAlone();
  const merged = merge(configForm, stored, edit);
  if (isSettingKey(stored.configKey) && merged.configKey !== stored.configKey) {
    throw invalidField('configKey', { en: 'A built-in key cannot be changed', zh: '内置配置的键不能修改' });
  }
  if (merged.configKey !== stored.configKey) await refuseTakenKey(tx, id, merged.configKey);
  const form = validated(keepingUntouched(checkedConfigForm, stored, merged), merged);
  if (sameForm(form, stored)) return null;

  await storeConfig(tx, id, form);
  tx.record('config', id, { before: formOf(configForm, stored), after: form });
  // Every console needs this one, and gets it with its account.
  if (form.configKey === 'auth.password-min-length') await announceRights(tx);
  return null;
}

export async function deleteConfig(tx: Tx, id: string, base: Fields | undefined) {
  const stored = await findConfig(tx.db, id);
  if (!stored) return null;
  if (isSettingKey(stored.configKey)) {
    throw ruleBroken({ en: 'A built-in setting cannot be deleted', zh: '内置配置不能删除' });
  }
  refuseUnseenChanges(configForm, stored, base);
  await tx.db.deleteFrom('config').where('id', '=', id).execute();
  tx.record('config', id, { before: formOf(configForm, stored) });
  return null;
}
