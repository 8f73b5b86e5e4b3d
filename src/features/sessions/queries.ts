import * as z from 'zod/mini';
import { type Device, sessionApi, sessionSorts } from '#contract/sessions';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { pagedParams } from '@/manage/view';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { viewMessages as messages } from './view-messages';

export const sessionsView = {
  components: ['system/session/index'],
  label: () => messages.t('plural'),
  search: z.omit(z.object(pagedParams(sessionSorts)), { status: true }),
};

export function useSessionWords() {
  const t = useText(messages);
  return {
    thisDevice: t('thisDevice'),
    deviceName: ({ browser, os }: Device) =>
      browser && os ? t('deviceName', { browser, os }) : browser || os || t('unknownDevice'),
  };
}

export async function confirmEnd({ id }: Device, title: string, label: string) {
  const { t } = messages;
  if (!(await ask({ title, body: t('endBody'), answers: [{ value: 'end', label, danger: true }] }))) return;
  await runAction(label, async (options) => {
    await call(sessionApi.end, { params: { id } }, options);
    toast('success', t('ended'));
  });
  await reloadAfter({ resource: 'sessions', context: {} });
}
