import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('dashboard', {
  unreadCount: [['1 unread notice', '{{count}} unread notices'], '有 {{count}} 条未读通知'],

  online: ['People online', '在线用户'],
  live: ['Live', '实时'],
  connecting: ['Connecting', '连接中'],
  disconnected: ['Not connected', '未连接'],
  visitorsToday: ['Visitors today', '今日访客'],
  actionsToday: ['Actions today', '今日操作'],
  visitors: ['Visitors', '访客'],
  actions: ['Actions', '操作'],
  growth: ['{{rate}} on this time yesterday', '较昨日同时段 {{rate}}'],
  level: ['Level with this time yesterday', '与昨日同时段持平'],
  noneYesterday: ['None by this time yesterday', '昨日同时段为 0'],
  asOf: ['As of {{time}}', '截至 {{time}}'],
  unsent: ['Unsent changes', '待同步'],

  absent: ['Not on this device yet', '本机还没有此数据'],
  failed: ['Could not be loaded', '加载失败'],

  setUp: ['Set up {{name}}', '开始设置{{name}}'],
  done: ['Done', '已完成'],
  toDo: ['To do', '未完成'],
  departmentsStep: ['Add your departments', '添加部门'],
  departmentsHint: ['They decide whose records each manager sees.', '部门决定每位主管能看到哪些人的记录。'],
  typesStep: ['Design what your staff record', '设计员工要填写的记录'],
  typesHint: [
    'Start from a template or a spreadsheet, and choose which roles get it.',
    '可以从模板或表格开始，再选择哪些角色可以使用。',
  ],
  usersStep: ['Add your people', '添加人员'],
  usersHint: [
    'Type them in or import a list, and give each a way to sign in.',
    '手动录入或导入名单，然后为他们开通登录。',
  ],
  trend: ['Trend', '访问趋势'],
  range: ['Period', '时间范围'],
  lastDays: ['{{days}} days', '近 {{days}} 天'],
  asTable: ['Show as a table', '以表格显示'],
  day: ['Day', '日期'],
  summary: [
    'Chart from {{first}} to {{last}}. Most visitors: {{visitors}}, on {{busiest}}. Actions in all: {{actions}}.',
    '{{first}}至{{last}}的趋势图。访客最多的一天是{{busiest}}，有 {{visitors}} 人；操作共 {{actions}} 次。',
  ],

  unread: ['Unread notices', '未读通知'],
  allRead: ['You have read everything', '通知都已读完'],
  highNotices: ['Important notices', '重要通知'],
  allNotices: ['All notices', '全部通知'],
  recent: ['Recent activity', '最近动态'],
  noChanges: ['No changes in the last 30 days', '近 30 天没有变更'],
  wholeLog: ['Whole log', '全部日志'],
  justNow: ['just now', '刚刚'],
  pages: ['Your pages', '你的页面'],
});
