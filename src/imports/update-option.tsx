import { chakra } from '@chakra-ui/react';
import { say } from '#contract/language';
import type { ListFiles } from '#contract/sheets/list-files';
import { useLanguage, useText } from '@/i18n/messages';
import { useCan } from '@/session/can';
import { Muted } from '@/ui/text';
import { importMessages } from './messages';

interface Props {
  files: ListFiles;
  isOn: boolean;
  /** How many rows are bad only because it is off. */
  needed: number;
  onChange: (isOn: boolean) => void;
}

/** Whether a row may change the record that has its key. */
export function UpdateOption({ files, isOn, needed, onChange }: Props) {
  const t = useText(importMessages);
  const key = say(files.key.label, useLanguage());
  if (!useCan()(files.permissions.update)) return null;
  return (
    <chakra.label display="flex" gap="2" w="fit-content" mb="1" cursor="pointer">
      <chakra.input
        type="checkbox"
        mt="0.5"
        flexShrink="0"
        checked={isOn}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>
        {t('update')}{' '}
        <Muted as="span" display="block">
          {t('updateHint', { key })}
        </Muted>{' '}
        {!isOn && needed > 0 && (
          <Muted as="span" display="block" color="warning.fg">
            {t('needUpdate', { count: needed })}
          </Muted>
        )}
      </span>
    </chakra.label>
  );
}
