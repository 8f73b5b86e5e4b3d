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
  groupsAndMore: ['{{names}} and {{count}} more', '{{names}}及另外 {{count}} 项'],
  reached: ['{{to}} ({{count, number}})', '{{to}}（{{count, number}} 人）'],
  chosenHint: ['Choose any mix. Each person gets it once.', '可任意组合，每人只会收到一次。'],
  addDepartment: ['Add a department', '添加部门'],
  departmentsHint: ['With the departments below them.', '包含其下级部门。'],
  addRole: ['Add a role', '添加角色'],
  rolesHint: [
    'Their holders, within the publisher’s data scope.',
    '发布人的数据权限范围内拥有该角色的所有人，不限部门。',
  ],
  ackHint: [
    'It stands as a banner on every page until its reader presses Acknowledge.',
    '通知将以横幅显示在每个页面上，直到接收人点击“确认收到”。',
  ],
  ackSuggested: [
    'This notice is of a high level. If you must know that everyone has seen it, require acknowledgement.',
    '该通知级别较高。如需确保每个人都已看到，请勾选“需要确认”。',
  ],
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
  reachGroups: [['{{to}} (1 user in all)', '{{to}} ({{count}} users in all)'], '{{to}}，共 {{count}} 人'],
  someDeleted: [
    [
      '1 chosen department or role has been deleted, and is left out.',
      '{{count}} chosen departments or roles have been deleted, and are left out.',
    ],
    '所选的部门或角色中有 {{count}} 个已被删除，不再发送。',
  ],
  mustAcknowledge: ['Each will be asked to acknowledge it.', '每位接收人都需要确认。'],
  publishDone: ['The notice is published', '通知已发布'],
  revoke: ['Revoke', '撤回'],
  revokeTitle: ['Revoke {{name}}?', '撤回“{{name}}”？'],
  revokeBody: [
    'Its recipients lose it, and the record of who has read it is cleared.',
    '接收人将无法再查看，阅读记录也会被清除。',
  ],
  revokeAckBody: [
    'Its recipients lose it and its banner, and the record of who has acknowledged it is cleared. To keep that, export Readers first.',
    '接收人将无法再查看，横幅随之消失，确认记录也会被清除。如需留存，请先导出阅读情况。',
  ],
  revokeDone: ['The notice is revoked', '通知已撤回'],

  readers: ['Readers', '阅读情况'],
  imageAbsent: ['This image is not on this device yet', '本机还没有这张图片'],
});
