import { chakra, Icon } from '@chakra-ui/react';
import { FileSpreadsheet, FileUp } from 'lucide-react';
import { type DragEvent, useState } from 'react';
import { limits } from '#contract/limits';
import { useText } from '@/i18n/messages';
import { FileInput } from '@/ui/file-input';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { importMessages } from './messages';

const Zone = styled('label', {
  base: {
    position: 'relative',
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    gap: '3',
    px: '4',
    py: '12',
    border: '1px dashed {colors.border.emphasized}',
    borderRadius: 'md',
    textAlign: 'center',
    cursor: 'pointer',
    '&:hover, &[data-over]': { borderColor: 'primary', bg: 'primary.subtle' },
    '&:has(:focus-visible)': { outline: '2px solid {colors.primary}', outlineOffset: '1px' },
    '&[data-filled]': { flexDirection: 'row', py: '3', textAlign: 'start' },
    '& input': { srOnly: true },
  },
});

interface Props {
  file: File | undefined;
  workbooksOnly: boolean;
  onFiles: (files: File[]) => void;
}

export function DropZone({ file, workbooksOnly, onFiles }: Props) {
  const t = useText(importMessages);
  const [over, setOver] = useState(false);
  const kinds = workbooksOnly
    ? t('workbooksOnly')
    : t('kinds', { megabytes: limits.uploadBytes / 1_000_000, rows: limits.importRows });

  function hover(event: DragEvent, isOver: boolean) {
    event.preventDefault();
    setOver(isOver);
  }

  return (
    <Zone
      data-over={over || undefined}
      data-filled={file && ''}
      onDragOver={(event) => hover(event, true)}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        hover(event, false);
        onFiles([...event.dataTransfer.files]);
      }}
    >
      <FileInput
        accept={workbooksOnly ? '.xlsx,.xls' : '.xlsx,.csv,.tsv,.txt'}
        onPick={(...files) => onFiles(files)}
      />
      <Icon as={file ? FileSpreadsheet : FileUp} color="primary.fg" css={{ '&&': { boxSize: '6' } }} />
      <chakra.span minW="0" fontWeight="medium" overflowWrap="anywhere">
        {file?.name ?? t('drop')}{' '}
        <Muted as="span" display="block" fontWeight="normal">
          {file ? t('another') : kinds}
        </Muted>
      </chakra.span>
    </Zone>
  );
}
