import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('bin', {
  subtitle: [
    'Deleted records and users stay here for {{days}} days.',
    '已删除的记录和用户会在这里保留 {{days}} 天。',
  ],
  search: ['Name, number or username', '名称、编号或用户名'],
  emptyTitle: ['The bin is empty', '回收站是空的'],
  emptyHint: ['It shows what you could have deleted yourself.', '这里只显示你有权删除的内容。'],
  name: ['Name', '名称'],
  kind: ['From', '来源'],
  deletedBy: ['Deleted by', '删除人'],
  deleteTime: ['Deleted', '删除时间'],
  keptUntil: ['Kept until', '保留至'],
  restore: ['Restore', '恢复'],
  restoreNamed: ['Restore {{name}}', '恢复 {{name}}'],
  restored: ['{{name}} is back in {{list}}', '{{name}} 已恢复到{{list}}'],
});
