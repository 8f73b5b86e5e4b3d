import { defineMessages } from '@/i18n/messages';

export const readerMessages = defineMessages('notice-readers', {
  title: ['Readers of {{name}}', '“{{name}}”的阅读情况'],
  sentTo: [['Sent to 1 user.', 'Sent to {{count}} users.'], '已发给 {{count}} 人。'],
  withdrawn: [
    'Nobody has this notice now. It has been revoked, or its recipients have been deleted.',
    '该通知目前没有接收人：它已被撤回，或接收人均已被删除。',
  ],
  beyondScope: [
    [
      '1 user is counted but not listed, being outside your data scope.',
      '{{count}} users are counted but not listed, being outside your data scope.',
    ],
    '有 {{count}} 人不在你的数据权限范围内，已计入人数但未列出。',
  ],
  all: ['All', '全部'],
  unopened: ['Not opened', '未读'],
  opened: ['Opened', '已读'],
  onlyOpened: ['Opened only', '已读未确认'],
  unacknowledged: ['Not acknowledged', '未确认'],
  acknowledged: ['Acknowledged', '已确认'],
  counted: ['{{label}} ({{count, number}})', '{{label}}（{{count, number}}）'],
  byDepartment: ['By department', '按部门统计'],
  department: ['Department', '部门'],
  noDepartment: ['No department', '无部门'],
  allDepartments: ['Show all {{count}} departments', '显示全部 {{count}} 个部门'],
  find: ['Find a recipient', '查找接收人'],
  people: ['People', '人员'],
  nobody: ['Nobody', '没有人'],
  more: ['Show more', '显示更多'],
  narrow: ['Search to find the rest.', '请搜索以查找其余人员。'],

  remind: ['Remind', '提醒'],
  remindTitle: [['Remind 1 person?', 'Remind {{count}} people?'], '提醒 {{count}} 人？'],
  remindUnread: [
    'It goes to every active recipient who has not opened the notice, whatever the filters.',
    '将提醒所有尚未阅读该通知且未被停用的接收人，不受筛选条件影响。',
  ],
  remindUnacknowledged: [
    'It goes to every active recipient who has not acknowledged the notice, whatever the filters.',
    '将提醒所有尚未确认该通知且未被停用的接收人，不受筛选条件影响。',
  ],
  reminded: [['1 person has been reminded', '{{count}} people have been reminded'], '已提醒 {{count}} 人'],
  nobodyLeft: ['Nobody is left to remind.', '已没有需要提醒的人。'],
  nextReminder: ['Reminded. The next reminder can go at {{time}}.', '已提醒，{{time}} 后可再次提醒。'],
});
