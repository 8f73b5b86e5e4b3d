import { defineMessages } from '@/i18n/messages';

export const collectionMessages = defineMessages('chat', {
  title: ['Chat room', '聊天室'],
  plural: ['Latest chat messages', '最近的聊天消息'],
  sending: ['Send “{{text}}” to the chat room', '发送聊天消息“{{text}}”'],
  deleting: ['Delete “{{text}}” from the chat room', '删除聊天消息“{{text}}”'],
});
