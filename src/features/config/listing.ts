import type { Config, ConfigQuery, ConfigForm } from '#contract/config';
import type { Listing } from '@/offline/select';

export const configTexts = ({ configName, configKey }: ConfigForm) => [configName, configKey];

export const configListing: Listing<Config, ConfigQuery> = {
  defaultOrder: { field: 'configKey', direction: 'ASC' },
  searched: configTexts,
  filter: () => () => true,
};
