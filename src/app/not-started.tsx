import { Button } from '@chakra-ui/react';
import type { ErrorComponentProps } from '@tanstack/react-router';
import { useRouter } from '@tanstack/react-router';
import { CloudOff } from 'lucide-react';
import { isTransient } from '@/api/errors';
import { common } from '@/i18n/common';
import { defineMessages, useText } from '@/i18n/messages';
import { errorText } from '@/session/error-text';
import { Placeholder } from '@/ui/placeholder';

const messages = defineMessages('not-started', {
  title: ['The console could not start', '控制台无法启动'],
});

/** The server is away and the device holds nothing to start from, or a script did not load. */
export function NotStarted({ error }: ErrorComponentProps) {
  const t = useText(messages);
  const router = useRouter();
  const retry = () => (isTransient(error) ? void router.invalidate() : location.reload());
  return (
    <main>
      <Placeholder icon={CloudOff} heading="h1" title={t('title')} text={errorText(error)}>
        <Button variant="solid" onClick={retry}>
          {common.t('retry')}
        </Button>
      </Placeholder>
    </main>
  );
}
