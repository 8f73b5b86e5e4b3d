import { Box, chakra, Flex, IconButton, Spinner } from '@chakra-ui/react';
import { Download, X } from 'lucide-react';
import type { Attachments } from '#contract/fields/attachments';
import { useText } from '@/i18n/messages';
import { useFileSize } from '@/sync/files/file-size';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { UnsentTag } from './unsent-tag';
import { type KnownFile, useFile } from './use-file';
import { useSaving } from './use-saving';

interface Props {
  ids: readonly string[];
  attachments: Attachments | undefined;
  onRemove?: ((id: string) => void) | undefined;
}

export const isAwaited = ({ held, facts }: KnownFile) => !held && facts?.arrived === false;

function Line({ id, number, attachments, onRemove }: Omit<Props, 'ids'> & { id: string; number: number }) {
  const t = useText(messages);
  const fileSize = useFileSize();
  const file = useFile(id, attachments);
  const { save, isSaving } = useSaving(file);
  const name = file.facts?.name || t('file', { number });
  return (
    <Flex
      as="li"
      align="center"
      gap="1"
      minH="control"
      py="1"
      ps="3"
      pe="1"
      borderWidth="1px"
      borderRadius="md"
    >
      <Box flex="1" minW="0" overflowWrap="anywhere">
        {name}
        <Muted fontSize="xs">
          {isAwaited(file) ? t('fileOnItsWay') : file.facts && fileSize(file.facts.size)}
        </Muted>
      </Box>
      <UnsentTag file={file} />
      {!isAwaited(file) && (
        <IconButton
          variant="ghost"
          aria-label={t('save', { name })}
          aria-busy={isSaving}
          css={{ '@media print': { display: 'none' } }}
          onClick={save}
        >
          {isSaving ? <Spinner /> : <Download />}
        </IconButton>
      )}
      {onRemove && (
        <IconButton variant="ghost" aria-label={t('removeFile', { name })} onClick={() => onRemove(id)}>
          <X />
        </IconButton>
      )}
    </Flex>
  );
}

/** Files by name and size, each with a button that saves it. */
export function FileList({ ids, ...props }: Props) {
  if (ids.length === 0) return null;
  return (
    <chakra.ul display="grid" gap="2" w="full">
      {ids.map((id, at) => (
        <Line key={id} id={id} number={at + 1} {...props} />
      ))}
    </chakra.ul>
  );
}
