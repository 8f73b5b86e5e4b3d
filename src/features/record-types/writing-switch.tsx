import { Flex } from '@chakra-ui/react';
import { useId } from 'react';
import { type Language } from '#contract/language';
import { useText } from '@/i18n/messages';
import { Muted } from '@/ui/text';
import { Tile } from './inputs';
import { messages } from './messages';

/** Chooses the language whose texts the editor shows and changes. */
export function WritingSwitch({
  value,
  onChange,
}: {
  value: Language;
  onChange: (language: Language) => void;
}) {
  const t = useText(messages);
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
          <input type="radio" name={name} checked={value === language} onChange={() => onChange(language)} />
          {label}
        </Tile>
      ))}
    </Flex>
  );
}
