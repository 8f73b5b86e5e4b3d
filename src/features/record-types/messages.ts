import { defineMessages } from '@/i18n/messages';

/** Those of the list of types. The ways to start, the editor and each of its panels extend them. */
export const messages = defineMessages('record-types', {
  plural: ['Record types', '记录类型'],
  subtitle: [
    'The forms that your people fill in, with or without a signal.',
    '设计现场人员填写的表单，有没有信号都能用。',
  ],
  search: ['Name or key', '名称或标识'],
  notLoaded: ['The record types could not be loaded', '无法加载记录类型'],
  emptyTitle: ['No record types yet', '还没有记录类型'],
  coded: ['Coded', '代码定义'],
  archived: ['Archived', '已归档'],
  fieldCount: [['{{count}} field', '{{count}} fields'], '{{count}} 个字段'],
  recordCount: [['{{number}} record', '{{number}} records'], '{{number}} 条记录'],
  versionNumber: ['Version {{version}}', '版本 {{version}}'],
  moreFor: ['More for {{name}}', '{{name}}的更多操作'],
  openRecords: ['Open its records', '查看记录'],
  copy: ['Make a copy', '复制'],
  exportJson: ['Export as JSON', '导出为 JSON'],
  archive: ['Archive', '归档'],
  archiveTitle: ['Archive {{name}}?', '归档“{{name}}”？'],
  archiveBody: [
    'Nobody can add to it any more. Its records can still be read and exported, and what devices have queued still arrives. You can bring it back.',
    '归档后不能再新增记录。已有记录仍可查看和导出，设备上尚未发送的内容仍会送达。可随时恢复。',
  ],
  bringBack: ['Bring back', '恢复'],
  broughtBackType: ['{{name}} is in use again.', '已恢复“{{name}}”。'],
  newType: ['New type', '新建类型'],
  mostFields: ['A type has {{most}} fields at most.', '一个类型最多 {{most}} 个字段。'],
  archivedNamed: ['{{name}} is archived.', '已归档“{{name}}”。'],
});
