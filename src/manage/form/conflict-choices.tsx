import { Box, chakra, Grid, Stack } from '@chakra-ui/react';
import { Suspense, useId } from 'react';
import type { Conflict } from '#contract/codes';
import { useFormat } from '@/i18n/format';
import { defineMessages, useText } from '@/i18n/messages';
import type { Fields } from '@/offline/outbox/entry';
import type { Choices, Side } from '@/offline/outbox/resolve';
import { Chip } from '@/ui/choices';
import { Muted } from '@/ui/text';
import type { Collection } from '../collection';
import { useValueText } from './use-value-text';

const messages = defineMessages('conflict', {
  conflictHint: [
    'Someone changed this while you were editing. Choose what to keep; your other changes do not clash.',
    '你编辑期间有人修改了这条记录。请选择要保留的内容，你的其他修改不受影响。',
  ],
  changedBy: ['Changed by {{name}}, {{time}}', '{{name}} 修改于 {{time}}'],
  yours: ['Yours', '我的'],
  theirs: ['Theirs', '对方的'],
});

interface Props<Form extends Fields> {
  collection: Collection<Form>;
  mine: Fields;
  conflict: Conflict;
  choices: Choices;
  onChoose: (field: string, side: Side) => void;
}

/** Who last changed a clashing field, and when. */
export function ChangedBy({ conflict, field }: { conflict: Conflict; field: string }) {
  const t = useText(messages);
  const format = useFormat();
  const by = conflict.changedBy?.[field];
  return (
    by && (
      <Muted fontSize="xs" overflowWrap="anywhere">
        {t('changedBy', { name: by.name, time: format.moment(Date.parse(by.time)) })}
      </Muted>
    )
  );
}

/** Yours or theirs, for each field that two people changed. Neither is chosen at first: a stray tap must not decide. */
export function ConflictChoices<Form extends Fields>({
  collection,
  mine,
  conflict,
  choices,
  onChoose,
}: Props<Form>) {
  const t = useText(messages);
  const text = useValueText(collection);
  const group = useId();

  function sideOf(field: string, side: Side) {
    const [own, other] = side === 'yours' ? [mine, conflict.current] : [conflict.current, mine];
    const inWords = <chakra.span fontWeight="medium">{text.value(field, own[field])}</chakra.span>;
    const View = collection.sides?.[field];
    return (
      <Chip key={side} py="2" gap="2.5" minW="0" bg="bg.panel" alignItems={View ? 'start' : 'center'}>
        <input
          type="radio"
          name={group + field}
          checked={choices[field] === side}
          onChange={() => onChoose(field, side)}
        />
        <chakra.span flex="1" minW="0">
          <Muted as="span" display="block" fontSize="xs">
            {t(side)}
          </Muted>{' '}
          {View ? (
            <Suspense fallback={inWords}>
              <View value={own[field]} other={other[field]} />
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
            mb="1"
          >
            {sideOf(field, 'yours')}
            {sideOf(field, 'theirs')}
          </Grid>
          <Box textAlign="end">
            <ChangedBy conflict={conflict} field={field} />
          </Box>
        </chakra.fieldset>
      ))}
    </Stack>
  );
}
