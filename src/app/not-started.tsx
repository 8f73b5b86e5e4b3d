import { Box, Button } from '@chakra-ui/react';
import type { ErrorComponentProps } from '@tanstack/react-router';
import { useRouter } from '@tanstack/react-router';
import { CloudOff } from 'lucide-react';
import { Suspense, useEffect } from 'react';
import { errorText } from '@/actions/error-text';
import { credentials } from '@/api/client';
import { isTransient } from '@/api/errors';
import { common } from '@/i18n/common';
import { defineMessages, useText } from '@/i18n/messages';
import { AwayTooLong, longestAbsenceDays } from '@/session/absence';
import { Contained } from '@/ui/contained';
import { lazyView } from '@/ui/lazy-view';
import { Placeholder } from '@/ui/placeholder';

const messages = defineMessages('not-started', {
  title: ['The console could not start', '控制台无法启动'],
  notDownloaded: [
    'A part of it could not be downloaded. Check the connection, and try again.',
    '部分内容未能下载，请检查网络后重试。',
  ],
  awayTooLong: [
    'By its clock, this device has not reached the server for over {{days}} days. Connect it, or put its date right. Nothing has been removed.',
    '按本机时钟，已超过 {{days}} 天未连接服务器。请联网，或校正本机日期。本机数据均未删除。',
  ],
});

class NotDownloaded extends Error {}

/** For the `catch` of a download that a start depends on, so that the page names the cause. */
export function failStart(cause: unknown): never {
  throw new NotDownloaded('A script or a style sheet did not load', { cause });
}

function reasonFor(error: unknown) {
  if (error instanceof NotDownloaded) return messages.t('notDownloaded');
  if (error instanceof AwayTooLong) return messages.t('awayTooLong', { days: longestAbsenceDays });
  return errorText(error);
}

const retryMs = 15_000;

const StrandedChanges = lazyView(
  async () => (await import('@/features/login/stranded-changes')).StrandedChanges,
);

/** The server is away and the device holds nothing to start from, or a script did not load. It waits for the server by itself. */
export function NotStarted({ error }: ErrorComponentProps) {
  const t = useText(messages);
  const router = useRouter();
  const retry = () => (isTransient(error) ? void router.invalidate() : location.reload());
  useEffect(() => {
    if (!isTransient(error)) return undefined;
    const timer = setInterval(() => document.hidden || void router.invalidate(), retryMs);
    return () => clearInterval(timer);
  }, [error, router]);
  const owner = credentials.current()?.userId;
  return (
    <main>
      <Placeholder icon={CloudOff} heading="h1" title={t('title')} text={reasonFor(error)}>
        <Button variant="solid" onClick={retry}>
          {common.t('retry')}
        </Button>
      </Placeholder>
      <Box maxW="26rem" mx="auto" px="5">
        {/* Its script may be out of reach too. */}
        <Contained fallback="nothing">
          <Suspense>{owner && <StrandedChanges owner={owner} cause="notStarted" />}</Suspense>
        </Contained>
      </Box>
    </main>
  );
}
