import { Box, Button, Flex } from '@chakra-ui/react';
import { ActionProgress } from '@/actions/action-progress';
import { useText } from '@/i18n/messages';
import { Muted } from '@/ui/text';
import { useIsSlow } from '@/ui/use-is-slow';
import { messages } from './messages';
import type { useUploads } from './use-uploads';

interface Props extends Pick<ReturnType<typeof useUploads>, 'progress' | 'isSaving'> {
  onCancel: () => void;
}

/** Below the text, so that its coming and going does not move what is being typed. */
export function UploadStatus({ progress, isSaving, onCancel }: Props) {
  const t = useText(messages);
  const isSlow = useIsSlow(Boolean(progress));
  if (!progress || !(isSlow || isSaving)) return null;
  return (
    <Flex align="center" gap="3" px="3" py="2" borderTopWidth="1px">
      {isSaving ? (
        <Muted role="status">{t('savingAfterUpload')}</Muted>
      ) : (
        <>
          <Box flex="1">
            <ActionProgress {...progress} />
          </Box>
          <Button onClick={onCancel}>{t('cancelUpload')}</Button>
        </>
      )}
    </Flex>
  );
}
