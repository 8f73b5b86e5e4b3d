import { useFormContext } from 'react-hook-form';
import type { Feature } from '#contract/features';
import { isOffered } from '@/api/features';
import { defineMessages, useLanguage, useText } from '@/i18n/messages';
import { TextField } from './fields';

const messages = defineMessages('name-fields', {
  inEnglish: ['Shown instead when the console is in English.', '界面语言为英文时显示。'],
  inChinese: ['Shown instead when the console is in Chinese.', '界面语言为中文时显示。'],
});

interface Props {
  /** The text that every record has. */
  main: { name: string; label: string };
  /** Left out on a server that lacks its `feature`. */
  english: { name: string; label: string; feature?: Feature | undefined };
  /** For the main text, where the English one has taken its label. */
  chineseLabel: string;
}

/** A record's name in both languages. The one that the reader sees in the list comes first, under the plain label. */
export function NameFields({ main, english, chineseLabel }: Props) {
  const t = useText(messages);
  const { defaultValues } = useFormContext().formState;
  const showsEnglish = useLanguage() === 'en' && Boolean(defaultValues?.[english.name]);

  if (!isOffered(english)) return <TextField {...main} required />;
  return showsEnglish
    ? [
        <TextField key="english" {...english} label={main.label} />,
        <TextField key="main" {...main} label={chineseLabel} required hint={t('inChinese')} />,
      ]
    : [
        <TextField key="main" {...main} required />,
        <TextField key="english" {...english} hint={t('inEnglish')} />,
      ];
}
