import { Box, Button, Dialog, Flex, IconButton, Portal } from '@chakra-ui/react';
import { ChevronLeft, ChevronRight, Download, X } from 'lucide-react';
import { useState } from 'react';
import type { Attachments } from '#contract/fields/attachments';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { onLowScreen } from '@/preferences/screen';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { Picture, useBestPicture } from './picture';
import { useFile } from './use-file';
import { useSaving } from './use-saving';

interface Props {
  ids: readonly string[];
  first: string;
  attachments: Attachments | undefined;
  onClose: () => void;
}

/** On a phone on its side, the photo takes the whole height and the rest stands beside it. */
const besidePhoto = {
  [onLowScreen]: {
    display: 'grid',
    gridTemplate: 'auto minmax(0, 1fr) auto / minmax(0, 1fr) 13rem',
    '& [data-photo]': { gridArea: '1 / 1 / -1' },
    '& > :last-child': { gridRow: '3' },
  },
};

/** A field's photos at full size, one at a time. The arrow keys go through them. */
export function Viewer({ ids, first, attachments, onClose }: Props) {
  const t = useText(messages);
  const shared = useText(common);
  const [id, setId] = useState(first);
  const at = Math.max(ids.indexOf(id), 0);
  const file = useFile(ids[at] ?? id, attachments);
  const { url, lacksFull } = useBestPicture(file, 'server');
  const { save, isSaving } = useSaving(file);
  const move = (by: number) => setId(ids.at((at + by) % ids.length) ?? id);
  const title = t('photoOf', { number: at + 1, count: ids.length });

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner p="2">
          <Dialog.Content
            maxW="64rem"
            h="full"
            maxH="52rem"
            p="3"
            css={besidePhoto}
            // In React's tree it lies inside a row or a form, whose own clicks and keys these are not.
            onClick={(event) => event.stopPropagation()}
            onKeyDown={({ key }) => {
              if (key === 'ArrowLeft' || key === 'ArrowRight') move(key === 'ArrowLeft' ? -1 : 1);
            }}
          >
            <Flex align="center" gap="2">
              <Dialog.Title flex="1" aria-live="polite">
                {title}
              </Dialog.Title>
              <IconButton variant="ghost" aria-label={shared('close')} onClick={onClose}>
                <X />
              </IconButton>
            </Flex>
            <Box data-photo flex="1" minH="0">
              <Picture file={file} url={url} alt={title} fit="contain" />
            </Box>
            {url && lacksFull && <Muted role="status">{t('onlyThumbnail')}</Muted>}
            <Flex gap="2">
              <Button me="auto" aria-busy={isSaving} disabled={lacksFull} onClick={save}>
                <Download />
                {t('saveThis')}
              </Button>
              {ids.length > 1 && (
                <>
                  <IconButton aria-label={t('previous')} onClick={() => move(-1)}>
                    <ChevronLeft />
                  </IconButton>
                  <IconButton aria-label={t('next')} onClick={() => move(1)}>
                    <ChevronRight />
                  </IconButton>
                </>
              )}
            </Flex>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
