import { Flex } from '@chakra-ui/react';
import { basePath } from '#contract/endpoint';
import { CopyButton } from '@/actions/copy-button';
import { useText } from '@/i18n/messages';
import { ShownOnce } from '@/ui/shown-once';
import { Card, Code, Muted } from '@/ui/text';
import { useUnsaved } from '@/ui/unsaved';
import { messages } from './messages';

/** Shows a new key, this once. It is in this page's memory and nowhere else. */
export function ShownKey({ name, secret, onClose }: { name: string; secret: string; onClose: () => void }) {
  const t = useText(messages);
  useUnsaved(true);

  return (
    <ShownOnce
      title={t('madeTitle', { name })}
      note={t('shownOnce')}
      leaveTitle={t('leaveTitle')}
      keptLabel={t('kept')}
      onClose={onClose}
    >
      <Card role="group" aria-label={t('key')}>
        <Code userSelect="all" wordBreak="break-all" translate="no">
          {secret}
        </Code>
      </Card>
      <Flex>
        <CopyButton text={() => secret} />
      </Flex>
      <Muted>{t('usage')}</Muted>
      <Code overflowWrap="anywhere" translate="no">
        {`curl -H "Authorization: Bearer $KEY" ${location.origin}${basePath}/user/me`}
      </Code>
    </ShownOnce>
  );
}
