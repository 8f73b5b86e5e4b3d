import { Flex } from '@chakra-ui/react';
import { useId } from 'react';
import { useText } from '@/i18n/messages';
import { Muted } from '@/ui/text';
import { Tile } from '@/ui/tile';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';

/** Chooses the language whose texts the editor shows and changes. */
export function WritingSwitch() {
  const { writing, setWriting } = useEditor();
  const t = useText(editorMessages);
  const name = useId();
  const languages = [
    ['en', 'English'],
    ['zh-cn', '中文'],
  ] as const;
  return (
    <Flex role="radiogroup" aria-labelledby={name} align="center" gap="0.5" py="0.5" title={t('writingHint')}>
      <Muted id={name} px="2">
        {t('writing')}
      </Muted>
      {languages.map(([language, label]) => (
        <Tile key={language} lang={language} fontSize="sm">
          <input
            type="radio"
            name={name}
            checked={writing === language}
            onChange={() => setWriting(language)}
          />
          {label}
        </Tile>
      ))}
    </Flex>
  );
}
