import type { Config, ConfigQuery } from '#contract/config';
import type { Listing } from '@/offline/select';

export const configListing: Listing<Config, ConfigQuery> = {
  defaultOrder: { field: 'configKey', direction: 'ASC' },
  searched: ({ configName, configKey }) => [configName, configKey],
  filter: () => () => true,
};
