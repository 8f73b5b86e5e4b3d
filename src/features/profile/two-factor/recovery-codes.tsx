import { Button, Flex } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { CopyButton } from '@/actions/copy-button';
import { saveFile } from '@/api/save-file';
import { useText } from '@/i18n/messages';
import { useBrandName } from '@/preferences/brand';
import { ShownOnce } from '@/ui/shown-once';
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

  return (
    <ShownOnce
      title={t('recoveryCodes')}
      note={t('recoveryNote')}
      leaveTitle={t('leaveTitle')}
      keptLabel={t('kept')}
      onClose={onClose}
    >
      <CodeList codes={codes} username={username} />
    </ShownOnce>
  );
}
