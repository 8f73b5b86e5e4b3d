import { Box, Button, chakra, Flex, IconButton } from '@chakra-ui/react';
import { ArrowLeft, Download, Undo2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { say } from '#contract/language';
import { type Mistake, mistakesIn } from '#contract/records/check-type';
import { typeDefinition } from '#contract/records/definition-schema';
import { useLanguage, useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { Muted } from '@/ui/text';
import { confirmDiscard } from '@/ui/unsaved';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';
import { hasChanges, isWorthKeeping } from './editor-store';
import type { Saving } from './saving';
import { exportType } from './type-file';

interface Props {
  saving: Saving;
  /** Is given those that have kept the type from being saved or exported, if any. */
  onMistakes: (mistakes: readonly Mistake[]) => void;
  onClose: () => void;
}

export function EditorHeader({ saving, onMistakes, onClose }: Props) {
  const t = useText(editorMessages);
  const language = useLanguage();
  const offline = useIsOffline();
  const editing = useEditor();
  const { definition, completed, saved, earlier, maySave, undo } = editing;
  const isSaving = useStore(saving.action.store, ({ busy }) => busy);
  const title = useRef<HTMLHeadingElement>(null);
  // The button that opened the editor has gone with the list.
  useEffect(() => {
    if (document.activeElement === document.body) title.current?.focus();
  }, []);

  async function leave() {
    if (!isWorthKeeping(editing) || (await confirmDiscard())) onClose();
  }

  function exportDraft() {
    const mistakes = mistakesIn(completed);
    if (mistakes.length > 0) onMistakes(mistakes);
    else exportType(typeDefinition.parse(completed));
  }

  const facts = [
    saved ? t('versionNumber', { version: saved.version }) : t('notSavedYet'),
    saved && hasChanges(editing) && t('unsavedChanges'),
    offline && maySave && t('savingNeedsConnection'),
  ];
  return (
    <Flex align="center" gap={{ base: '0.5', sm: '2' }}>
      <IconButton
        variant="ghost"
        ms="-2"
        aria-label={t('back')}
        title={t('back')}
        onClick={() => void leave()}
      >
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
          onClick={undo}
        >
          <Undo2 />
        </IconButton>
      )}
      <IconButton variant="ghost" aria-label={t('exportJson')} title={t('exportJson')} onClick={exportDraft}>
        <Download />
      </IconButton>
      {maySave && (
        <Button
          variant="solid"
          px="4"
          aria-busy={isSaving}
          onClick={() => void saving.save().then(onMistakes)}
          {...disabledBy(offline && t('savingNeedsConnection'))}
        >
          {t('save')}
        </Button>
      )}
    </Flex>
  );
}
