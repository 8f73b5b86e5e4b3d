import { Button, chakra } from '@chakra-ui/react';
import { useEffect, useState } from 'react';
import { defineMessages, useText } from '@/i18n/messages';
import { outbox } from '@/offline/device';
import { type HeldFile, isUnsent } from '@/offline/files/held-file';
import { downloadChanges } from '@/offline/outbox/download';
import { mayBeApplied, type Entry } from '@/offline/outbox/entry';
import { Card, Muted } from '@/ui/text';

const messages = defineMessages('stranded', {
  sessionEnded: [
    [
      '1 change was not sent, because your session ended.',
      '{{count}} changes were not sent, because your session ended.',
    ],
    '会话已结束，有 {{count}} 项更改未能发送。',
  ],
  sessionEndedHint: [
    'Unsent changes stay on this device and are sent when you sign in again.',
    '未发送的更改会保留在本机，并在你重新登录后发送。',
  ],
  notStarted: [
    ['1 change has not been sent.', '{{count}} changes have not been sent.'],
    '有 {{count}} 项更改尚未发送。',
  ],
  notStartedHint: [
    'Unsent changes stay on this device and are sent when the console starts.',
    '未发送的更改会保留在本机，并在控制台启动后发送。',
  ],
  unanswered: [
    [
      '1 change was sent, and is not confirmed yet.',
      '{{count}} changes were sent, and are not confirmed yet.',
    ],
    '有 {{count}} 项更改已发出，但尚未得到确认。',
  ],
  saveFiles: ['Save unsent files', '保存未发送的文件'],
  download: ['Download unsent changes', '下载未发送的更改'],
});

const namesShown = 5;

async function saveFiles(files: readonly HeldFile[]) {
  const { saveHeldFile } = await import('@/sync/files/own-files');
  for (const file of files) await saveHeldFile(file);
}

/** The unsent changes of a user who cannot get to the sync panel. */
export function StrandedChanges({
  owner,
  cause = 'sessionEnded',
}: {
  owner: string;
  cause?: 'sessionEnded' | 'notStarted';
}) {
  const t = useText(messages);
  const [entries, setEntries] = useState<Entry[]>([]);
  const [files, setFiles] = useState<HeldFile[]>([]);
  useEffect(() => {
    // Storage that fails may be the very reason why the console did not start.
    outbox.list(owner).then((held) => {
      setEntries(held.entries);
      setFiles(held.files.filter(isUnsent));
    }, console.error);
  }, [owner]);
  if (entries.length + files.length === 0) return null;

  const names = [
    ...new Set([...entries, ...files.flatMap(({ record }) => record ?? [])].map(({ label }) => label)),
  ];
  const unanswered = entries.filter(mayBeApplied).length;
  const unsent = entries.length + files.length - unanswered;
  return (
    <Card as="section" display="flex" flexDirection="column" gap="2" textAlign="start">
      <chakra.h2 fontWeight="medium">
        {[unsent > 0 && t(cause, { count: unsent }), unanswered > 0 && t('unanswered', { count: unanswered })]
          .filter(Boolean)
          .join(' ')}
      </chakra.h2>
      <chakra.p overflowWrap="anywhere">
        {names.slice(0, namesShown).join(' · ')}
        {names.length > namesShown && ' …'}
      </chakra.p>
      <Muted>{t(`${cause}Hint`)}</Muted>
      {entries.length > 0 && <Button onClick={() => downloadChanges(entries)}>{t('download')}</Button>}
      {files.length > 0 && (
        <Button onClick={() => void saveFiles(files).catch(console.error)}>{t('saveFiles')}</Button>
      )}
    </Card>
  );
}
