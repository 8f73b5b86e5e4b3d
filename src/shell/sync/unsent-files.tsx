import { Button, chakra, Flex, Stack } from '@chakra-ui/react';
import { useRef } from 'react';
import { showError } from '@/actions/error-text';
import { defineMessages, useText } from '@/i18n/messages';
import { adderOf, type HeldFile } from '@/offline/files/held-file';
import { useDevice } from '@/offline/react';
import { useFileSize } from '@/sync/files/file-size';
import { fileStore, saveHeldFile } from '@/sync/files/own-files';
import { ask } from '@/ui/ask';
import { Progress } from '@/ui/progress';
import { Card, Muted } from '@/ui/text';
import { useSteadyRows } from '@/ui/use-steady-rows';

const messages = defineMessages('unsent-files', {
  ofRecord: ['{{name}}, of “{{record}}”', '{{name}}（属于“{{record}}”）'],
  refused: ['The server did not take this file: {{reason}}', '服务器未接受该文件：{{reason}}'],
  save: ['Save to disk', '保存到本机'],
  retry: ['Retry', '重试'],
  discard: ['Discard', '放弃'],
  discardTitle: ['Discard this file?', '放弃该文件？'],
  discardBody: [
    'Only this device has it. Its record will show it as on its way until someone removes it there.',
    '只有本机保存着该文件。在有人从记录中移除它之前，记录会一直显示它正在传送。',
  ],
  left: [['1 file, {{size}} to go', '{{count}} files, {{size}} to go'], '{{count}} 个文件，还剩 {{size}}'],
  sent: ['{{sent}} of {{size}} sent', '已发送 {{sent}}，共 {{size}}'],
  afterRecord: ['{{size}} · goes after its record', '{{size}} · 将在记录之后发送'],
  inLine: ['{{size}} · waiting for its turn', '{{size}} · 排队中'],
  more: ['And {{count}} more', '另有 {{count}} 个'],
});

const linesShown = 10;

const totalOf = ({ size, thumbnailSize }: HeldFile) => size + thumbnailSize;

const titleOf = ({ name, record }: HeldFile) => messages.t('ofRecord', { name, record: record?.label ?? '' });

async function discard({ id }: HeldFile) {
  const { t } = messages;
  const answer = await ask({
    title: t('discardTitle'),
    body: t('discardBody'),
    answers: [{ value: 'discard', label: t('discard'), danger: true }],
  });
  if (answer) await fileStore.remove([id]);
}

/** The files that the server would not take, each with its reason and the ways out. */
export function RefusedFiles({ files }: { files: readonly HeldFile[] }) {
  const t = useText(messages);
  const list = useRef<HTMLDivElement>(null);
  useSteadyRows(
    list,
    files.map(({ id }) => id),
  );
  return (
    <Stack ref={list} as="ul" gap="2">
      {files.map((file) => (
        <Card as="li" key={file.id} display="flex" flexDirection="column" gap="2" borderColor="danger.fg">
          <chakra.h4 fontWeight="medium" overflowWrap="anywhere">
            {titleOf(file)}
          </chakra.h4>
          <Muted color="danger.fg">{t('refused', { reason: file.refusal ?? '' })}</Muted>
          <Flex wrap="wrap" gap="2">
            <Button onClick={() => void saveHeldFile(file).catch(showError)}>{t('save')}</Button>
            <Button onClick={() => void fileStore.update([file.id], { refusal: undefined }).catch(showError)}>
              {t('retry')}
            </Button>
            <Button colorPalette="danger" onClick={() => void discard(file).catch(showError)}>
              {t('discard')}
            </Button>
          </Flex>
        </Card>
      ))}
    </Stack>
  );
}

/** The files that are still to go, in their order, and how far the first has got. */
export function WaitingFiles({ files }: { files: readonly HeldFile[] }) {
  const t = useText(messages);
  const fileSize = useFileSize();
  const entries = useDevice((state) => state.entries);
  const left = files.reduce((sum, file) => sum + totalOf(file) - (file.sent ?? 0), 0);

  function standing(file: HeldFile) {
    const size = fileSize(totalOf(file));
    if (file.sent)
      return (
        <Progress label={t('sent', { sent: fileSize(file.sent), size })} share={file.sent / totalOf(file)} />
      );
    return (
      <Muted>{t(!file.accepted && adderOf(file.id, entries) ? 'afterRecord' : 'inLine', { size })}</Muted>
    );
  }

  return (
    <Card display="flex" flexDirection="column" gap="2" py="3">
      <chakra.h4 fontWeight="medium">{t('left', { count: files.length, size: fileSize(left) })}</chakra.h4>
      <Stack as="ul" gap="2">
        {files.slice(0, linesShown).map((file) => (
          <chakra.li key={file.id} pt="2" borderTopWidth="1px" overflowWrap="anywhere">
            {titleOf(file)}
            {standing(file)}
          </chakra.li>
        ))}
      </Stack>
      {files.length > linesShown && <Muted>{t('more', { count: files.length - linesShown })}</Muted>}
    </Card>
  );
}
