import { Button, Stack } from '@chakra-ui/react';
import { useText } from '@/i18n/messages';
import { DayInput } from '@/ui/day-input';
import { Field } from '@/ui/field';
import { manageMessages } from './messages';

export type Days = { from?: string | undefined; to?: string | undefined };

interface Props {
  days: Days;
  onChange: (days: Days) => void;
  onCleared: () => void;
}

/** What a filter by days opens: its first and its last day. */
export function DayBounds({ days, onChange, onCleared }: Props) {
  const t = useText(manageMessages);
  function clear() {
    onChange({ from: undefined, to: undefined });
    onCleared();
  }
  return (
    <Stack gap="3">
      {(['from', 'to'] as const).map((name) => (
        <Field key={name} label={t(name)}>
          <DayInput
            value={days[name]}
            placeholder={t('anyDay')}
            onChange={(day) => onChange({ [name]: day })}
          />
        </Field>
      ))}
      <Button onClick={clear}>{t('clear')}</Button>
    </Stack>
  );
}
