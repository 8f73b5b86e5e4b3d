import { v7 as uuid } from 'uuid';
import { chatApi } from '#contract/chat';
import { toRequest } from '@/api/request';
import { currentLanguage } from '@/i18n/messages';
import { syncer } from '@/offline/device';
import type { Change } from '@/offline/outbox/entry';
import { ask } from '@/ui/ask';
import type { Line } from './lines';
import { messages } from './messages';

const excerptOf = (text: string) => text.replaceAll(/\s+/g, ' ').replace(/^(.{40}).+/u, '$1…');

const about = (recordId: string, text: string) =>
  ({
    resource: 'chat',
    recordId,
    context: {},
    label: excerptOf(text),
    needs: [],
    language: currentLanguage(),
  }) satisfies Partial<Change>;

/** Rejects only if the device could not store the message. */
export async function sendMessage(content: string) {
  const id = uuid();
  const { method, path } = chatApi.send;
  await syncer().submit([
    { ...about(id, content), action: 'create', method, path, body: { id, content }, text: content },
  ]);
}

/** Asks first. A message that has not left the device is taken back, and nobody ever sees it. */
export async function deleteMessage({ id, content, pending }: Line) {
  const { t } = messages;
  const answer = await ask({
    title: t('deleteTitle'),
    body: t(pending ? 'deleteUnsentBody' : 'deleteBody', { text: excerptOf(content) }),
    answers: [{ value: 'delete', label: t('delete'), danger: true }],
  });
  if (!answer || (pending && (await syncer().discard(pending)))) return;
  const { method, path } = toRequest(chatApi.remove, { params: { id } });
  await syncer().submit([{ ...about(id, content), action: 'delete', method, path, body: {} }]);
}
