import { chakra, Grid, Stack } from '@chakra-ui/react';
import { Suspense, useId } from 'react';
import type { Conflict } from '#contract/codes';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/entry';
import { Chip } from '@/ui/choices';
import { Muted } from '@/ui/text';
import type { Collection } from './collection';
import { manageMessages } from './messages';
import { useValueText } from './use-value-text';

interface Props<Form extends Fields> {
  collection: Collection<Form>;
  mine: Fields;
  conflict: Conflict;
  /** The fields in which the colleague's value wins. */
  theirs: ReadonlySet<string>;
  onChange: (theirs: ReadonlySet<string>) => void;
}

/** Yours or theirs, for each field that two people changed. */
export function ConflictChoices<Form extends Fields>({
  collection,
  mine,
  conflict,
  theirs,
  onChange,
}: Props<Form>) {
  const t = useText(manageMessages);
  const text = useValueText(collection);
  const group = useId();

  function choose(field: string, side: 'yours' | 'theirs') {
    const others = [...theirs].filter((other) => other !== field);
    onChange(new Set(side === 'theirs' ? [...others, field] : others));
  }

  function sideOf(field: string, side: 'yours' | 'theirs') {
    const [own, other] = side === 'yours' ? [mine, conflict.current] : [conflict.current, mine];
    const inWords = <chakra.span fontWeight="medium">{text.value(field, own[field])}</chakra.span>;
    const Side = collection.sides?.[field];
    return (
      <Chip key={side} py="2" gap="2.5" minW="0" bg="bg.panel" alignItems={Side ? 'start' : 'center'}>
        <input
          type="radio"
          name={group + field}
          checked={theirs.has(field) === (side === 'theirs')}
          onChange={() => choose(field, side)}
        />
        <chakra.span flex="1" minW="0">
          <Muted as="span" display="block" fontSize="xs">
            {t(side)}
          </Muted>{' '}
          {Side ? (
            <Suspense fallback={inWords}>
              <Side value={own[field]} other={other[field]} />
            </Suspense>
          ) : (
            inWords
          )}
        </chakra.span>
      </Chip>
    );
  }

  return (
    <Stack gap="3">
      <Muted fontSize="md">{t('conflictHint')}</Muted>
      {conflict.conflicts.map((field) => (
        <chakra.fieldset key={field} minW="0">
          <Muted as="legend" mb="1">
            {text.label(field)}
          </Muted>
          <Grid
            templateColumns={collection.sides?.[field] ? 'repeat(auto-fit, minmax(14rem, 1fr))' : '1fr 1fr'}
            gap="2"
          >
            {sideOf(field, 'yours')}
            {sideOf(field, 'theirs')}
          </Grid>
        </chakra.fieldset>
      ))}
    </Stack>
  );
}
