import { Box, Button, Icon, Input, Stack } from '@chakra-ui/react';
import { Calendar, ListFilter, Search } from 'lucide-react';
import { useState } from 'react';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useIsPhone } from '@/preferences/screen';
import { DayInput } from '@/ui/day-input';
import { Field } from '@/ui/field';
import { Menu, MenuChoice } from '@/ui/menu';
import { Popover } from '@/ui/popover';
import { manageMessages } from './messages';
import type { Filters } from './view';

type Filtering<Name extends string, Value extends string = string> = Filters<{
  [N in Name]?: Value | undefined;
}>;

export function SearchInput({
  label,
  maxLength = 200,
  value,
  onChange,
}: {
  label: string;
  maxLength?: number;
  value: string;
  onChange: (text: string) => void;
}) {
  const t = useText(manageMessages);
  const phone = useIsPhone();
  // The address follows a moment after each key. Until it has caught up, the box shows what was typed.
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === value) setTyped(null);
  return (
    <Box position="relative" flex="1" maxW={{ sm: '17rem' }}>
      <Icon as={Search} position="absolute" left="2.5" top="50%" translate="0 -50%" color="fg.muted" />
      <Input
        type="search"
        // Twelve characters, the icon and the button that clears them.
        minW="calc(12ch + 3.5rem)"
        ps="8"
        pe="1.5"
        borderColor="border"
        maxLength={maxLength}
        aria-label={label}
        placeholder={phone && label.length > 16 ? t('search') : label}
        textOverflow="ellipsis"
        value={typed ?? value}
        onBlur={() => setTyped(null)}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(target.value);
        }}
      />
    </Box>
  );
}

export function KeywordFilter({ filters, label }: { filters: Filters; label: string }) {
  return (
    <SearchInput
      label={label}
      value={filters.values.keywords ?? ''}
      onChange={(keywords) => filters.set({ keywords })}
    />
  );
}

interface ChoiceFilterProps<Value> {
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

export function ChoiceFilter<Value extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceFilterProps<Value>) {
  const t = useText(manageMessages);
  const chosen = options.find((option) => option.value === value);
  return (
    <Menu
      align="start"
      trigger={
        <Button variant={chosen ? 'subtle' : 'outline'}>
          <ListFilter />
          {chosen ? `${label}: ${chosen.label}` : label}
        </Button>
      }
    >
      <MenuChoice<Value | ''>
        options={[{ value: '', label: t('any') }, ...options]}
        value={value ?? ''}
        onChange={(next) => onChange(next || undefined)}
      />
    </Menu>
  );
}

export function StatusFilter({ filters }: { filters: Filtering<'status', '0' | '1'> }) {
  const t = useText(manageMessages);
  if (!filters.offers('status')) return null;
  const options = [
    { value: '1', label: t('enabled') },
    { value: '0', label: t('disabled') },
  ] as const;
  return (
    <ChoiceFilter
      label={t('status')}
      options={options}
      value={filters.values.status}
      onChange={(status) => filters.set({ status })}
    />
  );
}

type Days = { from?: string | undefined; to?: string | undefined };

/** The filter by the days named `from` and `to` in the page's address. */
export const DayRangeFilter = ({ filters, label }: { filters: Filters<Days>; label: string }) => (
  <DayRange label={label} days={filters.values} onChange={(days) => filters.set(days)} />
);

/** A first and a last day, either of which may be left open. */
export function DayRange({
  label,
  days,
  onChange,
}: {
  label: string;
  days: Days;
  onChange: (days: Days) => void;
}) {
  const t = useText(manageMessages);
  const format = useFormat();
  const { from, to } = days;
  const range = [from, to].map((day) => (day ? format.day(day) : '…')).join(' – ');

  const bound = (name: 'from' | 'to') => (
    <Field label={t(name)}>
      <DayInput value={days[name]} placeholder={t('anyDay')} onChange={(day) => onChange({ [name]: day })} />
    </Field>
  );

  return (
    <Popover
      label={label}
      width="15rem"
      trigger={
        <Button variant={from || to ? 'subtle' : 'outline'}>
          <Calendar />
          {from || to ? `${label}: ${range}` : label}
        </Button>
      }
    >
      {(close) => (
        <Stack gap="3">
          {bound('from')}
          {bound('to')}
          <Button
            onClick={() => {
              onChange({ from: undefined, to: undefined });
              close();
            }}
          >
            {t('clear')}
          </Button>
        </Stack>
      )}
    </Popover>
  );
}
