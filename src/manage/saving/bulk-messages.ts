import { extendMessages } from '@/i18n/messages';
import { manageMessages } from '../messages';

/** What deleting and changing several records say, which a list does not download. */
export const bulkMessages = extendMessages(manageMessages, {
  deleteOne: ['Delete {{name}}?', '删除“{{name}}”？'],
  deleteMany: ['Delete these {{count}} records?', '删除这 {{count}} 条记录？'],
  enableMany: [['Enable this record?', 'Enable these {{count}} records?'], '启用这 {{count}} 条记录？'],
  disableMany: [['Disable this record?', 'Disable these {{count}} records?'], '停用这 {{count}} 条记录？'],
  withDescendants: [
    ['The record inside goes too.', 'The {{count}} records inside go too.'],
    '其下的 {{count}} 条记录也会一并删除。',
  ],
  toBin: ['It can be restored from the bin for {{days}} days.', '{{days}} 天内可从回收站恢复。'],
  permanent: ['This cannot be undone.', '此操作无法撤销。'],
  notDeleted: ['{{name}} was not deleted: {{reason}}', '“{{name}}”未删除：{{reason}}'],
  notDeletedMany: [
    ['1 of {{total}} was not deleted', '{{count}} of {{total}} were not deleted'],
    '{{total}} 条记录中有 {{count}} 条未删除',
  ],
  notChanged: ['{{name}} was not changed: {{reason}}', '“{{name}}”未修改：{{reason}}'],
  notChangedMany: [
    ['1 of {{total}} was not changed', '{{count}} of {{total}} were not changed'],
    '{{total}} 条记录中有 {{count}} 条未修改',
  ],
  changedSince: ['someone has changed it since you saw it', '他人已修改该记录'],
});
