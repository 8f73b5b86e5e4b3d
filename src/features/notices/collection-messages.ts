import { defineMessages } from '@/i18n/messages';

export const collectionMessages = defineMessages('notices', {
  plural: ['Notices', '通知公告'],
  create: ['Add notice', '新增通知'],
  update: ['Edit notice', '编辑通知'],
  delete: ['Delete notice', '删除通知'],
  emptyTitle: ['No notices yet', '还没有通知'],
  emptyHint: ['Write a draft, then publish it.', '先写好草稿，再发布。'],
  title: ['Title', '标题'],
  content: ['Text', '正文'],
  type: ['Type', '类型'],
  level: ['Level', '级别'],
  targetType: ['To', '通知对象'],
  target1: ['Everyone', '全体'],
  target2: ['Chosen users', '指定用户'],
  targetUserIds: ['Chosen users', '指定用户'],
  images: [['1 image', '{{count}} images'], '{{count}} 张图片'],
});

export const myMessages = defineMessages('my-notices', {
  plural: ['My Notices', '我的通知'],
  subtitle: ['What has been sent to you.', '发给你的通知。'],
  search: ['Title', '标题'],
  emptyTitle: ['No notices', '没有通知'],
  emptyHint: ['Notices sent to you show here, offline too.', '发给你的通知会显示在这里，离线也能查看。'],
  isRead: ['Status', '状态'],
  read: ['Read', '已读'],
  unread: ['Unread', '未读'],
  markRead: ['Mark {{name}} as read', '将“{{name}}”标为已读'],
  markAll: ['Mark all read', '全部标为已读'],
  bell: ['Notices', '通知'],
  bellUnread: ['Notices, {{count}} unread', '通知，{{count}} 条未读'],
  allRead: ['You have read everything.', '所有通知都已读完。'],
  viewAll: ['View all', '查看全部'],
  open: ['Open', '查看'],
  revoked: ['This notice has been revoked, and no longer applies.', '该通知已被撤回，不再有效。'],
  singular: ['Notice', '通知'],
  unavailable: [
    'This link leads to no notice of yours. The notice has been revoked or deleted, or was sent only to others.',
    '无法查看该通知：它已被撤回或删除，或者没有发给你。',
  ],
  notOnDevice: [
    'This notice is not on this device. It may have been revoked, or sent since the last sync. If it is yours, it opens here once you are connected.',
    '本机没有这条通知：它可能已被撤回，或在上次同步之后才发布。如果是发给你的，联网后会在此打开。',
  ],
  arrived: ['New notice: {{title}}', '新通知：{{title}}'],
});
