import { chakra, Icon } from '@chakra-ui/react';
import { FileJson, FilePlus, FileSpreadsheet, type LucideIcon } from 'lucide-react';
import { say } from '#contract/language';
import { fromTemplate, templates } from '#contract/records/templates';
import { common } from '@/i18n/common';
import { useLanguage, useText } from '@/i18n/messages';
import { useIsOffline } from '@/offline/react';
import { FileInput } from '@/ui/file-input';
import { menuIcon } from '@/ui/menu-icons';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { blankType } from './changes';
import type { Start } from './editor';
import { freeKey } from './ids';
import { startMessages } from './start-messages';

const Cards = styled('div', {
  base: {
    display: 'grid',
    gridTemplateColumns: { base: '1fr', sm: 'repeat(2, 1fr)', xl: 'repeat(3, 1fr)' },
    gap: '2',
    '& > *': {
      position: 'relative',
      display: 'flex',
      alignItems: 'center',
      gap: '3',
      p: '3',
      borderWidth: '1px',
      borderRadius: 'md',
      textAlign: 'start',
      cursor: 'pointer',
    },
    '& > :hover:not(:disabled)': { borderColor: 'primary' },
    '& > :disabled': { opacity: 0.5, cursor: 'not-allowed' },
    '& > :has(:focus-visible)': { outline: '2px solid {colors.primary}', outlineOffset: '1px' },
    '& input': { srOnly: true },
  },
});

const Face = ({ icon, title, text }: { icon: LucideIcon; title: string; text: string }) => (
  <>
    <chakra.span p="2.5" borderRadius="md" bg="primary.subtle" color="primary.fg">
      <Icon as={icon} display="block" />
    </chakra.span>
    <chakra.span fontWeight="medium">
      {title}{' '}
      <Muted as="span" display="block" fontWeight="normal">
        {text}
      </Muted>
    </chakra.span>
  </>
);

interface Props {
  /** Those of all types, and of those among them that are in use. */
  keys: readonly string[];
  keysInUse: readonly string[];
  onStart: (start: Start) => void;
  onSheet: () => void;
  onFile: (file: File) => void;
}

/** The ways to begin a type. */
export function StartCards({ keys, keysInUse, onStart, onSheet, onFile }: Props) {
  const t = useText(startMessages);
  const language = useLanguage();
  const offline = useIsOffline();
  return (
    <Cards>
      {templates.map((template) => (
        <button
          key={template.key}
          type="button"
          onClick={() =>
            onStart({
              definition: { ...fromTemplate(template, keysInUse), key: freeKey(template.key, keys) },
            })
          }
        >
          <Face
            icon={menuIcon(template.icon, false)}
            title={say(template.name, language)}
            text={say(template.about ?? template.name, language)}
          />
        </button>
      ))}
      <button type="button" onClick={() => onStart({ definition: blankType(language) })}>
        <Face icon={FilePlus} title={t('blank')} text={t('blankHint')} />
      </button>
      <button type="button" disabled={offline} onClick={onSheet}>
        <Face
          icon={FileSpreadsheet}
          title={t('fromSheet')}
          text={offline ? common.t('needsConnection') : t('fromSheetHint')}
        />
      </button>
      <label>
        <FileInput accept=".json,application/json" onPick={onFile} />
        <Face icon={FileJson} title={t('fromJson')} text={t('fromJsonHint')} />
      </label>
    </Cards>
  );
}
