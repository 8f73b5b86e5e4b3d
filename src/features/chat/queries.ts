import * as z from 'zod/mini';
import { chatApi } from '#contract/chat';
import type { Feed } from '@/manage/collection';
import { collectionMessages as messages } from './collection-messages';
import { keepRoom } from './keeper';

export const chatComponent = 'chat/index';

export const chatView = {
  components: [chatComponent],
  label: () => messages.t('title'),
  search: z.object({}),
  feature: 'chat' as const,
};

let keeper: ReturnType<typeof keepRoom> | undefined;

export const chat: Feed = {
  resource: 'chat',
  perm: chatApi.history.access,
  feature: 'chat',
  messages,
  headline: ({ action, label }) => messages.t(action === 'delete' ? 'deleting' : 'sending', { text: label }),
  live: { '/topic/chat': (message) => keeper?.hear(message) },
  keepExcerpt(signal) {
    keeper = keepRoom(signal);
    return keeper.catchUp;
  },
};

export const reloadRoom = async () => keeper?.catchUp();
export const loadEarlier = async () => keeper?.loadEarlier();
