import { configList, settingNames } from '#contract/config';
import { defineMessages } from '@/i18n/messages';
import { wordsOf } from '@/records/words';

export const collectionMessages = defineMessages('config', {
  ...wordsOf(configList),
  emptyTitle: ['No settings yet', '还没有配置'],
  emptyHint: ['Add a key with its value.', '新增一个配置键及其值。'],
  ...settingNames,
});
