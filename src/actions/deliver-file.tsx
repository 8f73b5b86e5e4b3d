import { Button, Stack } from '@chakra-ui/react';
import { type ComponentProps, useRef } from 'react';
import { client } from '@/api/client';
import { defineMessages, useText } from '@/i18n/messages';
import { ask } from '@/ui/ask';
import { FileInput } from '@/ui/file-input';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { showError } from './error-text';
import { runAction } from './run-action';

const messages = defineMessages('deliver-file', {
  deliver: ['Deliver a file', '代送文件'],
  fileMeans: [
    'A shared device with no signal can save its sealed changes as a file, from its lock screen.',
    '没有信号的共用设备可以在锁屏界面把加密的更改保存为文件。',
  ],
  notParcels: [
    'This is not a file of unsent work from a shared device’s lock screen, or it is incomplete.',
    '这不是从共用设备锁屏界面保存的未发送内容，或文件不完整。',
  ],
  title: ['The file is delivered', '文件已送达'],
  done: [
    ['The server has 1 change.', 'The server has {{count}} changes.'],
    '服务器已收到 {{count}} 项更改。',
  ],
  needsAuthor: [
    [
      '1 needs its author, on the device where it was made.',
      '{{count}} need their authors, on the device where they were made.',
    ],
    '{{count}} 项需要本人在原设备上处理。',
  ],
  close: ['Close', '关闭'],
});

async function deliverFile(file: File) {
  const { t } = messages;
  const { deliverParcels, unpackParcels } = await import('@/offline/shared/parcel-file');
  const items = await unpackParcels(file);
  if (!items) return toast('error', t('notParcels'));
  const delivered = await runAction(t('deliver'), ({ signal, onProgress }) =>
    deliverParcels(client, items, { signal, onProgress: (share) => onProgress({ step: 'sending', share }) }),
  );
  if (!delivered) return;
  const { done, needsAuthor } = delivered;
  const body = [t('done', { count: done }), needsAuthor > 0 && t('needsAuthor', { count: needsAuthor })];
  await ask({ title: t('title'), body: body.filter(Boolean).join(' '), dismiss: t('close'), answers: [] });
}

/** Sends in the sealed work that a shared device with no signal has saved. Anyone may. */
export function DeliverFileButton(props: ComponentProps<typeof Button>) {
  const t = useText(messages);
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...props} onClick={() => input.current?.click()}>
        {t('deliver')}
      </Button>
      <FileInput
        ref={input}
        hidden
        accept=".json,application/json"
        onPick={(file) => void deliverFile(file).catch(showError)}
      />
    </>
  );
}

/** The button with a line that explains it, for the foot of a panel. */
export function DeliverFileOffer() {
  const t = useText(messages);
  return (
    <Stack align="start" gap="3" pt="5" borderTopWidth="1px">
      <Muted>{t('fileMeans')}</Muted>
      <DeliverFileButton />
    </Stack>
  );
}
