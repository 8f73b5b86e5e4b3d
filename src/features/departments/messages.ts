import { departmentList } from '#contract/departments';
import { defineMessages } from '@/i18n/messages';
import { wordsOf } from '@/records/words';

export const messages = defineMessages('departments', {
  ...wordsOf(departmentList),
  subtitle: ['How the organisation is arranged.', '组织的层级结构。'],
  search: ['Name or code', '名称或编码'],
  addChild: ['Add sub-department', '新增下级部门'],
  blindBelow: ['Your data scope covers only your own department', '你的数据权限仅限本部门'],
  emptyTitle: ['No departments yet', '还没有部门'],
  emptyHint: ['Add the first one, then put people in it.', '先新增一个部门，再把成员加入其中。'],
  topLevel: ['None (top level)', '无（顶级部门）'],
});
