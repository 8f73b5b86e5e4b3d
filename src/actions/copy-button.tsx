import { Button } from '@chakra-ui/react';
import { Copy } from 'lucide-react';
import { defineMessages, useText } from '@/i18n/messages';
import { toast } from '@/ui/toast';
import { showError } from './error-text';

const messages = defineMessages('copy', { copy: ['Copy', '复制'], copied: ['Copied', '已复制'] });

/** Absent on plain HTTP, which has no clipboard. */
export function CopyButton({ text }: { text: () => string }) {
  const t = useText(messages);
  const copy = () =>
    navigator.clipboard.writeText(text()).then(() => toast('success', t('copied')), showError);
  return (
    isSecureContext && (
      <Button onClick={() => void copy()}>
        <Copy />
        {t('copy')}
      </Button>
    )
  );
}
