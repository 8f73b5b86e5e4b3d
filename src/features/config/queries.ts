import { checkedConfigForm, configApi, type ConfigForm, configList, isSettingKey } from '#contract/config';
import { viewOf } from '@/records/address';
import { collectionOf, type DescribedCollection } from '@/records/collection';
import { collectionMessages as messages } from './collection-messages';

export const configView = viewOf(configList, ['system/config/index']);

export const config: DescribedCollection<ConfigForm> = {
  ...collectionOf<ConfigForm>(configList, { api: configApi, view: configView, messages }),
  form: checkedConfigForm,
  nameOf: ({ configKey, configName }) => (isSettingKey(configKey) ? messages.t(configKey) : configName),
};
