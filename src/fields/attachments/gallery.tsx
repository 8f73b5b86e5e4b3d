import { Box, chakra, IconButton } from '@chakra-ui/react';
import { X } from 'lucide-react';
import { useState } from 'react';
import type { Attachments } from '#contract/fields/attachments';
import { useText } from '@/i18n/messages';
import { useIsPhone } from '@/preferences/screen';
import { messages } from './messages';
import { Picture, useBestPicture } from './picture';
import { UnsentTag } from './unsent-tag';
import { useFile } from './use-file';
import { Viewer } from './viewer';

interface Props {
  ids: readonly string[];
  attachments: Attachments | undefined;
  /** Makes it a form's, with smaller tiles that each have a button for this. */
  onRemove?: ((id: string) => void) | undefined;
}

type TileProps = Omit<Props, 'ids'> & { id: string; number: number; onView: () => void };

function Tile({ id, number, attachments, onRemove, onView }: TileProps) {
  const t = useText(messages);
  const file = useFile(id, attachments);
  // At a desk the page may be printed. In the field, the bytes of a full photo wait until it is opened.
  const source = useIsPhone() ? 'device' : 'server';
  const { url } = useBestPicture(file, onRemove ? undefined : source);
  const name = t('photo', { number });
  return (
    <Box as="li" position="relative" breakInside="avoid">
      <chakra.button
        type="button"
        display="block"
        w="full"
        aspectRatio={onRemove ? '1' : '4 / 3'}
        overflow="hidden"
        borderWidth="1px"
        borderRadius="md"
        cursor="zoom-in"
        aria-haspopup="dialog"
        // Paper shows all of a photo.
        css={{ '@media print': { '& img': { objectFit: 'contain' } } }}
        onClick={onView}
      >
        <Picture file={file} url={url} alt={name} />
      </chakra.button>
      <Box position="absolute" bottom="1" insetStart="1" pointerEvents="none">
        <UnsentTag file={file} />
      </Box>
      {onRemove && (
        <IconButton
          position="absolute"
          top="1"
          insetEnd="1"
          bg="bg"
          borderRadius="full"
          aria-label={t('remove', { name })}
          onClick={() => onRemove(id)}
        >
          <X />
        </IconButton>
      )}
    </Box>
  );
}

/** Photos as tiles, each of which opens the viewer. */
export function Gallery({ ids, attachments, onRemove }: Props) {
  const [viewed, setViewed] = useState<string>();
  if (ids.length === 0) return null;
  return (
    <>
      <chakra.ul
        display="grid"
        gridTemplateColumns={`repeat(auto-fill, minmax(min(${onRemove ? '6.5rem' : '9rem'}, 100%), 1fr))`}
        gap="2"
        w="full"
        css={{ '@media print': { gridTemplateColumns: '1fr 1fr' } }}
      >
        {ids.map((id, at) => (
          <Tile key={id} {...{ id, attachments, onRemove }} number={at + 1} onView={() => setViewed(id)} />
        ))}
      </chakra.ul>
      {viewed && <Viewer {...{ ids, attachments }} first={viewed} onClose={() => setViewed(undefined)} />}
    </>
  );
}
