import { Box, Button } from '@chakra-ui/react';
import { Calendar, ListFilter, Search } from 'lucide-react';
import { useState } from 'react';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useIsPhone } from '@/preferences/screen';
import { Menu, MenuChoice } from '@/ui/menu';
import { onDemand } from '@/ui/on-demand';
import { Popover } from '@/ui/popover';
import { styled } from '@/ui/styled';
import type { Days } from './day-bounds';
import { manageMessages } from './messages';
import type { Filters } from './view';

type Filtering<Name extends string, Value extends string = string> = Filters<{
  [N in Name]?: Value | undefined;
}>;

const SearchFrame = styled('div', {
  base: {
    position: 'relative',
    flex: 1,
    sm: {
      maxW: '17rem',
      // An unseen copy of the placeholder, so that a line of filters leaves room for all of it.
      _after: {
        content: 'attr(data-label)',
        display: 'block',
        h: 0,
        ps: '8',
        pe: '6',
        overflow: 'hidden',
        visibility: 'hidden',
        whiteSpace: 'nowrap',
        '@media (pointer: coarse)': { fontSize: 'max(1rem, 16px)' },
      },
    },
  },
});

const SearchBox = styled('input', {
  base: {
    layerStyle: 'textBox',
    // Twelve characters, the icon and the button that clears them.
    minW: 'calc(12ch + 3.5rem)',
    ps: '8',
    pe: '1.5',
    borderColor: 'border',
    textOverflow: 'ellipsis',
  },
});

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
    <SearchFrame data-label={label}>
      <Box position="absolute" left="2.5" top="50%" translate="0 -50%" color="fg.muted">
        <Search />
      </Box>
      <SearchBox
        type="search"
        maxLength={maxLength}
        aria-label={label}
        placeholder={phone && label.length > 16 ? t('search') : label}
        value={typed ?? value}
        onBlur={() => setTyped(null)}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(target.value);
        }}
      />
    </SearchFrame>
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

const DayBounds = onDemand(async () => (await import('./day-bounds')).DayBounds);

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
  const format = useFormat();
  const { from, to } = days;
  const range = [from, to].map((day) => (day ? format.day(day) : '…')).join(' – ');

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
      {(close) => <DayBounds days={days} onChange={onChange} onCleared={close} />}
    </Popover>
  );
}
