import { extendMessages } from '@/i18n/messages';
import { collectionMessages } from './collection-messages';

export const messages = extendMessages(collectionMessages, {
  subtitle: ['One room for the whole team.', '全员共用的聊天室。'],
  subtitleOffline: [
    'Offline. What you write is sent when you are back.',
    '当前离线，消息将在联网后自动发送。',
  ],
  history: ['Messages', '消息记录'],
  today: ['Today', '今天'],
  yesterday: ['Yesterday', '昨天'],
  unreadLine: ['New', '新消息'],
  start: ['This is the start of the room.', '没有更早的消息了。'],
  loadingEarlier: ['Loading earlier messages', '正在加载更早的消息'],
  earlierOffline: ['Earlier messages need a connection.', '更早的消息需要联网查看。'],
  toNewest: ['Jump to newest', '回到最新消息'],
  toUnread: [['1 new message', '{{count}} new messages'], '{{count}} 条新消息'],
  author: ['This message was deleted.', '此消息已删除。'],
  moderator: ['A moderator deleted this message.', '此消息已被管理员删除。'],

  emptyTitle: ['No messages yet', '还没有消息'],
  emptyHint: ['Write the first one below.', '在下方发出第一条消息吧。'],
  failed: ['The messages could not be loaded', '消息加载失败'],
  noRoom: ['This server has no chat room', '此服务器未提供聊天室'],
  notMember: ['You do not have permission to join the chat room', '你没有进入聊天室的权限'],

  message: ['Message', '消息'],
  placeholder: ['Write a message', '输入消息'],
  keys: ['Enter sends. Shift+Enter starts a new line.', 'Enter 发送，Shift+Enter 换行。'],
  length: ['{{length}} of {{limit}} characters', '{{length}} / {{limit}} 字'],
  send: ['Send', '发送'],
  delete: ['Delete', '删除'],
  deleteOf: ['Delete the message of {{name}}, {{time}}', '删除 {{name}} 在 {{time}} 的消息'],
  deleteTitle: ['Delete this message?', '删除这条消息？'],
  deleteBody: ['“{{text}}” will be gone for everyone.', '所有人都将看不到“{{text}}”。'],
  deleteUnsentBody: ['“{{text}}” has not been delivered yet.', '“{{text}}”尚未送达。'],

  online: ['Online', '在线'],
  onlineCount: ['{{count}} online', '{{count}} 人在线'],
  onlineUnknown: ['Not connected', '未连接'],
  onlineHint: ['Who is online shows once you are connected.', '连接后将显示在线成员。'],
  you: ['You', '我'],
  others: ['And {{count}} more', '另有 {{count}} 人'],
});
