import * as z from 'zod/mini';
import { checkedConfigForm, configApi, type ConfigForm, isSettingKey } from '#contract/config';
import type { Collection } from '@/manage/collection';
import { pagedParams } from '@/manage/view';
import { configTexts } from './listing';
import { messages } from './messages';

export const configView = {
  components: ['system/config/index'],
  label: () => messages.t('plural'),
  search: z.object(pagedParams(['configName', 'configKey', 'configValue', 'createTime'])),
};

export const config: Collection<ConfigForm> = {
  resource: 'config',
  view: configView,
  searched: configTexts,
  perm: configApi.page.access,
  api: configApi,
  form: checkedConfigForm,
  blank: { configName: '', configKey: '', configValue: '', remark: '' },
  messages,
  unique: 'configKey',
  nameOf: ({ configKey, configName }) => (isSettingKey(configKey) ? messages.t(configKey) : configName),
};
