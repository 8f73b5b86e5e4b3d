import { checkedConfigForm, type Config, type ConfigForm, configList, isSettingKey } from '#contract/config';
import { keepingUntouched } from '#contract/untouched';
import { listEngine } from '../../records/engine';
import { listTable } from '../../records/table';
import { invalidField, ruleBroken, validated } from '../../refusal';
import { announceRights } from '../access/grants';

export const configTable = listTable<Config>(configList);

export const configRecords = listEngine<ConfigForm, Config>(configTable, {
  async beforeSave(call, form, stored) {
    if (!stored || !isSettingKey(stored.configKey)) return form;
    // Other writes go by the built-in settings.
    call.runAlone();
    if (form.configKey !== stored.configKey) {
      throw invalidField('configKey', { en: 'A built-in key cannot be changed', zh: '内置配置的键不能修改' });
    }
    // Every console needs this one, and gets it with its account.
    if (form.configKey === 'auth.password-min-length') await announceRights(call);
    return validated(keepingUntouched(checkedConfigForm, stored, form), form);
  },

  beforeDelete(_call, { configKey }) {
    if (!isSettingKey(configKey)) return undefined;
    throw ruleBroken({ en: 'A built-in setting cannot be deleted', zh: '内置配置不能删除' });
  },
});
