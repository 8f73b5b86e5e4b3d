import { Button, Drawer as ChakraDrawer, Flex } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { CopyButton } from '@/actions/copy-button';
import { saveFile } from '@/api/save-file';
import { useText } from '@/i18n/messages';
import { useBrandName } from '@/preferences/brand';
import { ask } from '@/ui/ask';
import { Drawer } from '@/ui/drawer';
import { Card, Code } from '@/ui/text';
import { useUnsaved } from '@/ui/unsaved';
import { messages } from '../messages';

interface Props {
  codes: readonly string[];
  username: string;
  onClose: () => void;
}

export function CodeList({ codes, username }: Omit<Props, 'onClose'>) {
  const t = useText(messages);
  const brandName = useBrandName();
  useUnsaved(true);
  const text = `${codes.join('\n')}\n`;
  return (
    <>
      <Card as="ul" display="grid" gap="2" gridTemplateColumns="repeat(auto-fit, minmax(11rem, 1fr))">
        {codes.map((code) => (
          <Code as="li" key={code}>
            {code}
          </Code>
        ))}
      </Card>
      <Flex gap="2">
        <Button
          onClick={() =>
            saveFile(new File([text], `${brandName.toLowerCase()}-recovery-codes-${username}.txt`))
          }
        >
          <Download />
          {t('download')}
        </Button>
        <CopyButton text={() => text} />
      </Flex>
    </>
  );
}

export function RecoveryCodes({ codes, username, onClose }: Props) {
  const t = useText(messages);

  async function leave() {
    const answers = [{ value: 'kept', label: t('kept') }];
    if (await ask({ title: t('leaveTitle'), body: t('recoveryNote'), answers })) onClose();
  }

  return (
    <Drawer title={t('recoveryCodes')} onClose={() => void leave()}>
      <ChakraDrawer.Body>
        <p>{t('recoveryNote')}</p>
        <CodeList codes={codes} username={username} />
      </ChakraDrawer.Body>
      <ChakraDrawer.Footer>
        <Button variant="solid" onClick={onClose}>
          {t('kept')}
        </Button>
      </ChakraDrawer.Footer>
    </Drawer>
  );
}
