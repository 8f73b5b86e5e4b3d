import { Button, Drawer as ChakraDrawer, Flex } from '@chakra-ui/react';
import { basePath } from '#contract/endpoint';
import { CopyButton } from '@/actions/copy-button';
import { useText } from '@/i18n/messages';
import { ask } from '@/ui/ask';
import { Drawer } from '@/ui/drawer';
import { Card, Code, Muted } from '@/ui/text';
import { useUnsaved } from '@/ui/unsaved';
import { messages } from './messages';

/** Shows a new key, this once. It is in this page's memory and nowhere else. */
export function ShownKey({ name, secret, onClose }: { name: string; secret: string; onClose: () => void }) {
  const t = useText(messages);
  useUnsaved(true);

  async function leave() {
    const answers = [{ value: 'kept', label: t('kept') }];
    if (await ask({ title: t('leaveTitle'), body: t('shownOnce'), answers })) onClose();
  }

  return (
    <Drawer title={t('madeTitle', { name })} onClose={() => void leave()}>
      <ChakraDrawer.Body>
        <p>{t('shownOnce')}</p>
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
      </ChakraDrawer.Body>
      <ChakraDrawer.Footer>
        <Button variant="solid" onClick={onClose}>
          {t('kept')}
        </Button>
      </ChakraDrawer.Footer>
    </Drawer>
  );
}
