import { chakra, Grid } from '@chakra-ui/react';
import { useId } from 'react';
import type { ImportRow, Tally } from '#contract/sheets/import';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { importMessages } from './messages';

export type Outcome = ImportRow['outcome'];

const tones = {
  added: 'success',
  updated: 'primary',
  unchanged: 'info',
  rejected: 'danger',
  saved: 'success',
};
type Counted = keyof typeof tones;

export const countsOf = ({ added, updated, unchanged, invalidCount }: Tally): Record<Outcome, number> => ({
  added,
  updated,
  unchanged,
  rejected: invalidCount,
});

const Tile = styled('div', {
  base: {
    position: 'relative',
    px: { base: '2', sm: '3' },
    py: '2',
    borderWidth: '1px',
    borderRadius: 'md',
    '& input': { position: 'absolute', inset: 0, boxSize: 'full', opacity: 0, cursor: 'pointer' },
    '&:has(:checked)': { borderColor: 'primary', boxShadow: 'inset 0 0 0 1px {colors.primary}' },
    '&:has(:focus-visible)': { outline: '2px solid {colors.primary}', outlineOffset: '1px' },
  },
});

function Figure({
  name,
  count,
  as: [term, value],
}: {
  name: Counted;
  count: number;
  as: ['dt', 'dd'] | ['span', 'span'];
}) {
  const t = useText(importMessages);
  const { number } = useFormat();
  return (
    <>
      <Muted as={term} display="block" fontSize="xs" whiteSpace="nowrap">
        {t(name)}
      </Muted>{' '}
      <chakra.span
        as={value}
        fontSize="lg"
        fontWeight="semibold"
        color={count > 0 ? `${tones[name]}.fg` : 'fg.muted'}
      >
        {number(count)}
      </chakra.span>
    </>
  );
}

const inRow = { gap: '2', autoFlow: 'column', autoColumns: '1fr' } as const;

export function Counts({ counts }: { counts: Partial<Record<Counted, number>> }) {
  return (
    <Grid as="dl" {...inRow}>
      {Object.entries(counts).map(([name, count]) => (
        <Tile key={name}>
          <Figure name={name as Counted} count={count} as={['dt', 'dd']} />
        </Tile>
      ))}
    </Grid>
  );
}

interface FilterProps {
  counts: Record<Outcome, number>;
  value: Outcome;
  onChange: (outcome: Outcome) => void;
}

/** The counts, of which one is chosen to see its rows. */
export function OutcomeFilter({ counts, value, onChange }: FilterProps) {
  const t = useText(importMessages);
  const group = useId();
  return (
    <Grid role="radiogroup" aria-label={t('rowsToShow')} {...inRow}>
      {(Object.keys(counts) as Outcome[]).map((name) => (
        <Tile as="label" key={name}>
          <input type="radio" name={group} checked={name === value} onChange={() => onChange(name)} />
          <Figure name={name} count={counts[name]} as={['span', 'span']} />
        </Tile>
      ))}
    </Grid>
  );
}
