import { type Config, type ConfigForm, type ConfigQuery, isSettingKey, settingNames } from '#contract/config';
import type { Listing } from '@/offline/select';

export const configTexts = ({ configName, configKey }: ConfigForm) => [
  configName,
  configKey,
  ...(isSettingKey(configKey) ? settingNames[configKey] : []),
];

export const configListing: Listing<Config, ConfigQuery> = {
  defaultOrder: { field: 'configKey', direction: 'ASC' },
  searched: configTexts,
  filter: () => () => true,
};
