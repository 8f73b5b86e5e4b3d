import { builtInNames, roleList } from '#contract/roles';
import { defineMessages } from '@/i18n/messages';
import { wordsOf } from '@/records/words';

export const collectionMessages = defineMessages('roles', {
  ...wordsOf(roleList),
  emptyTitle: ['No roles yet', '还没有角色'],
  emptyHint: ['Add a role, then choose its permissions.', '先新增角色，再为它分配权限。'],
  copyOf: ['Permissions', '权限'],
});

export const builtInMessages = defineMessages('built-in-roles', builtInNames);
