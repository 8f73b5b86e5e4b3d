import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('departments', {
  plural: ['Departments', '部门'],
  subtitle: ['How the organisation is arranged.', '组织的层级结构。'],
  search: ['Name or code', '名称或编码'],
  create: ['Add department', '新增部门'],
  update: ['Edit department', '编辑部门'],
  delete: ['Delete department', '删除部门'],
  addChild: ['Add sub-department', '新增下级部门'],
  blindBelow: ['Your data scope covers only your own department', '你的数据权限仅限本部门'],
  emptyTitle: ['No departments yet', '还没有部门'],
  emptyHint: ['Add the first one, then put people in it.', '先新增一个部门，再把成员加入其中。'],
  parentId: ['Parent department', '上级部门'],
  topLevel: ['None (top level)', '无（顶级部门）'],
  name: ['Name', '名称'],
  code: ['Code', '编码'],
  codeHint: ['Short and unique, such as OPS-N.', '简短且唯一，如 OPS-N。'],
  sort: ['Order', '排序'],
  sortHint: ['Lower numbers come first.', '数字越小越靠前。'],
  status: ['Status', '状态'],
});
