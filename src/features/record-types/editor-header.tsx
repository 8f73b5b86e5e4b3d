import { Box, Button, chakra, Flex, IconButton } from '@chakra-ui/react';
import { ArrowLeft, Download, Undo2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { say } from '#contract/language';
import { useLanguage, useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { Muted } from '@/ui/text';
import { useEditor } from './editor-context';
import { messages } from './messages';

interface Props {
  isChanged: boolean;
  isSaving: boolean;
  maySave: boolean;
  onBack: () => void;
  onUndo: () => void;
  onExport: () => void;
  onSave: () => void;
}

export function EditorHeader({ isChanged, isSaving, maySave, onBack, onUndo, onExport, onSave }: Props) {
  const t = useText(messages);
  const language = useLanguage();
  const offline = useIsOffline();
  const { definition, saved, earlier } = useEditor();
  const title = useRef<HTMLHeadingElement>(null);
  // The button that opened the editor has gone with the list.
  useEffect(() => {
    if (document.activeElement === document.body) title.current?.focus();
  }, []);

  const facts = [
    saved ? t('versionNumber', { version: saved.version }) : t('notSavedYet'),
    saved && isChanged && t('unsavedChanges'),
    offline && maySave && t('savingNeedsConnection'),
  ];
  return (
    <Flex align="center" gap={{ base: '0.5', sm: '2' }}>
      <IconButton variant="ghost" ms="-2" aria-label={t('back')} title={t('back')} onClick={onBack}>
        <ArrowLeft />
      </IconButton>
      <Box flex="1" minW="0">
        <chakra.h1
          ref={title}
          tabIndex={-1}
          fontSize={{ base: 'lg', sm: 'xl' }}
          fontWeight="semibold"
          letterSpacing="-0.02em"
          lineHeight="1.3"
          truncate
          _focusVisible={{ outline: 'none' }}
        >
          {say(definition.name, language) || t('newType')}
        </chakra.h1>
        <Muted>{facts.filter(Boolean).join(' · ')}</Muted>
      </Box>
      {maySave && (
        <IconButton
          variant="ghost"
          aria-label={t('undo')}
          title={t('undo')}
          disabled={earlier.length === 0}
          onClick={onUndo}
        >
          <Undo2 />
        </IconButton>
      )}
      <IconButton variant="ghost" aria-label={t('exportJson')} title={t('exportJson')} onClick={onExport}>
        <Download />
      </IconButton>
      {maySave && (
        <Button
          variant="solid"
          px="4"
          aria-busy={isSaving}
          onClick={onSave}
          {...disabledBy(offline && t('savingNeedsConnection'))}
        >
          {t('save')}
        </Button>
      )}
    </Flex>
  );
}
