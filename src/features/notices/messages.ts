import { extendMessages } from '@/i18n/messages';
import { collectionMessages } from './collection-messages';

export const messages = extendMessages(collectionMessages, {
  subtitle: [
    'Announcements that reach people even in the field.',
    '发给全体或指定人员的通知，离线也能阅读。',
  ],
  search: ['Title', '标题'],
  everyoneHint: [
    'Every active user in the data scope of whoever publishes it.',
    '发布人的数据权限范围内所有启用的用户。',
  ],
  everyoneOf: ['Everyone ({{count, number}})', '全体（{{count, number}} 人）'],
  chosenPeople: ['{{count}} chosen', '已选 {{count}} 人'],
  people: [['1 user', '{{count}} users'], '{{count}} 人'],
  findUser: ['Find by name, username or department', '按姓名、用户名或部门查找'],
  removeUser: ['Remove {{name}}', '移除 {{name}}'],
  staysDraft: [
    'Saving keeps it as a draft. Publish it from the menu in its row.',
    '保存后仍为草稿，可在该通知所在行的菜单中发布。',
  ],

  publishStatus: ['Status', '状态'],
  'state 0': ['Draft', '草稿'],
  'state 1': ['Published', '已发布'],
  'state -1': ['Revoked', '已撤回'],
  publisherName: ['Published by', '发布人'],
  publishTime: ['Published', '发布时间'],
  revokeTime: ['Revoked', '撤回时间'],
  revokeFirst: ['Revoke it first', '请先撤回'],
  unsent: ['Once its changes are sent', '更改同步后可用'],
  publish: ['Publish', '发布'],
  publishTitle: ['Publish {{name}}?', '发布“{{name}}”？'],
  publishBody: ['It goes out at once. To: {{to}}.', '通知将立即送达。通知对象：{{to}}。'],
  reach1: [
    ['1 user, the only active one in your data scope', '{{count}} users, everyone active in your data scope'],
    '你的数据权限范围内所有启用的用户，共 {{count}} 人',
  ],
  reach2: [['1 chosen user', '{{count}} chosen users'], '{{count}} 名指定用户'],
  reachSome: [
    '{{count}} of the {{chosen}} chosen users, since disabled and deleted users get no notices',
    '{{chosen}} 名指定用户中的 {{count}} 人，其余的已被停用或删除',
  ],
  publishDone: ['The notice is published', '通知已发布'],
  revoke: ['Revoke', '撤回'],
  revokeTitle: ['Revoke {{name}}?', '撤回“{{name}}”？'],
  revokeBody: [
    'Its recipients lose it, and the record of who has read it is cleared.',
    '接收人将无法再查看，阅读记录也会被清除。',
  ],
  revokeDone: ['The notice is revoked', '通知已撤回'],

  readers: ['Readers', '阅读情况'],
  readersOf: ['Readers of {{name}}', '“{{name}}”的阅读情况'],
  sentTo: [['Sent to 1 user.', 'Sent to {{count}} users.'], '已发给 {{count}} 人。'],
  beyondScope: [
    [
      '1 user is counted but not listed, being outside your data scope.',
      '{{count}} users are counted but not listed, being outside your data scope.',
    ],
    '有 {{count}} 人不在你的数据权限范围内，已计入人数但未列出。',
  ],
  readCount: ['Have read it ({{count}})', '已读（{{count}}）'],
  unreadCount: ['Have not ({{count}})', '未读（{{count}}）'],
  nobody: ['Nobody', '没有人'],
  more: ['Show more', '显示更多'],
  narrow: ['Search to find the rest.', '请搜索以查找其余人员。'],
  imageAbsent: ['This image is not on this device yet', '本机还没有这张图片'],
});
