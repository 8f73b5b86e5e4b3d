import { Box, Button, chakra, Flex, Stack } from '@chakra-ui/react';
import { ChartBar, ChevronDown, CircleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Tone } from '#contract/fields/choice';
import type { Field } from '#contract/fields/kinds';
import { isMultiple, textOf } from '#contract/fields/values';
import { inSentence, say } from '#contract/language';
import { isByWeek, type Summary, summaryFields } from '#contract/records/summary';
import { errorText } from '@/actions/error-text';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import type { Filters, SearchValues } from '@/manage/view';
import type { TypeCollection } from '@/records/type-collection';
import { addressAt, hrefOf } from '@/ui/address';
import { Menu, MenuChoice } from '@/ui/menu';
import { Placeholder, Skeleton } from '@/ui/placeholder';
import { styled } from '@/ui/styled';
import { useTab } from '@/ui/tab';
import { Card, Muted } from '@/ui/text';
import { type Bar, barsOf, filtersOfBar } from './summary-bars';
import { summaryMessages } from './summary-messages';
import { useSummary } from './summary-reads';

/** The chart is a table whose cells hold bars, so a screen reader and the keyboard get what the eye gets. */
const Chart = styled('table', {
  base: {
    w: 'full',
    tableLayout: 'fixed',
    fontVariantNumeric: 'tabular-nums',
    '& th, & td': { px: '2', py: '1', textAlign: 'start', fontWeight: 'normal' },
    '& thead th': { color: 'fg.muted', fontSize: 'sm' },
    '& thead th:first-of-type': { w: { base: '38%', sm: '13rem' } },
    '& tr > :last-child': { w: '16', whiteSpace: 'nowrap', color: 'fg.muted', textAlign: 'end' },
    '& tbody tr': { position: 'relative', h: 'calc({sizes.control} + 0.25rem)' },
    '& tbody th': { overflowWrap: 'anywhere' },
    '& tbody tr:has(a):hover': { bg: 'bg.subtle' },
    // The whole row is the link.
    '& a::after': { content: '""', position: 'absolute', inset: 0 },
  },
});

/** A tone's shade for text is too dark to fill a bar. These reach 3:1 on the page, light or dark. */
const barColors: Record<Tone, string> = {
  primary: 'primary',
  success: '#22a05a',
  warning: '#d17f08',
  danger: '#e5484d',
  info: '#858ea1',
};

const mostAtFirst = 26;

interface Props {
  collection: TypeCollection;
  filters: Filters;
}

function Bars({
  collection,
  filters,
  field,
  title,
  summary,
}: Props & { field: Field; title: string; summary: Summary }) {
  const t = useText(summaryMessages);
  const format = useFormat();
  const { path } = useTab();
  const reader = collection.useReader()({ names: summary.names });
  const [showsAll, setShowsAll] = useState(false);
  const bars = barsOf(field, summary);
  const longest = bars.reduce((most, { count }) => Math.max(most, count), 1);
  const percent = new Intl.NumberFormat(format.locale, { style: 'percent' });

  const labelOf = ({ value }: Bar) =>
    isByWeek(field)
      ? t('week', { day: format.day(value) })
      : textOf(field, field.kind === 'boolean' ? value === 'true' : value, reader);
  const rowsWith = (narrowing: SearchValues) =>
    hrefOf(
      addressAt({ path, search: { ...filters.values, ...narrowing, view: undefined, page: undefined } }),
    );
  const without = t('without', { count: summary.without, number: format.number(summary.without) });
  // A list can ask for only one empty field.
  const leadsOn = [undefined, field.id].includes(filters.values.without);

  return (
    <>
      <Chart aria-label={t('by', { name: inSentence(title) })}>
        <thead>
          <tr>
            <th scope="col">{title}</th>
            <th scope="col">{t('records')}</th>
            <th scope="col">{t('share')}</th>
          </tr>
        </thead>
        <tbody>
          {(showsAll ? bars : bars.slice(0, mostAtFirst)).map((bar) => (
            <tr key={bar.value}>
              <th scope="row">
                {bar.count > 0 ? (
                  <a href={rowsWith(filtersOfBar(field, bar, filters.values))} data-afresh>
                    {labelOf(bar)}
                  </a>
                ) : (
                  <chakra.span color="fg.muted">{labelOf(bar)}</chakra.span>
                )}
              </th>
              <td>
                <Flex align="center" gap="2">
                  {bar.count > 0 && (
                    <Box
                      h="5"
                      minW="0.5"
                      borderRadius="0.25rem"
                      bg={barColors[bar.tone ?? 'primary']}
                      printColorAdjust="exact"
                      style={{
                        width: `calc((100% - ${format.number(longest).length + 1.5}ch) * ${bar.count / longest})`,
                      }}
                    />
                  )}
                  <chakra.span fontWeight="medium">{format.number(bar.count)}</chakra.span>
                </Flex>
              </td>
              <td>{percent.format(bar.count / summary.total)}</td>
            </tr>
          ))}
        </tbody>
      </Chart>
      {!showsAll && bars.length > mostAtFirst && (
        <Button alignSelf="start" onClick={() => setShowsAll(true)}>
          {t('showAll', { number: format.number(bars.length) })}
        </Button>
      )}
      {summary.without > 0 && (
        <Muted px="2">
          {leadsOn ? (
            <chakra.a href={rowsWith({ without: field.id })} data-afresh textDecoration="underline">
              {without}
            </chakra.a>
          ) : (
            without
          )}
        </Muted>
      )}
      {isMultiple(field) && <Muted px="2">{t('several')}</Muted>}
    </>
  );
}

function SummaryBy({ field, fields, ...props }: Props & { field: Field; fields: readonly Field[] }) {
  const { collection, filters } = props;
  const t = useText(summaryMessages);
  const language = useLanguage();
  const format = useFormat();
  const { summary, error, retry } = useSummary(collection.type, field, filters.values);
  const titleOf = (one: Field) =>
    isByWeek(one) ? t('weekOf', { name: say(one.label, language) }) : say(one.label, language);

  function content() {
    if (summary?.total === 0) return <Placeholder icon={ChartBar} title={t('nothing')} />;
    if (summary)
      return <Bars key={field.id} {...props} field={field} title={titleOf(field)} summary={summary} />;
    if (!error) return <Skeleton rows={3} />;
    return (
      <Placeholder icon={CircleAlert} title={t('failed')} text={errorText(error)}>
        <Button onClick={() => void retry()}>{common.t('retry')}</Button>
      </Placeholder>
    );
  }

  const trigger = (
    <Button minW="0" flexShrink="1">
      <chakra.span truncate>{t('by', { name: inSentence(titleOf(field)) })}</chakra.span>
      <ChevronDown />
    </Button>
  );
  return (
    <Card as="section" aria-label={t('summary')} p={{ base: '2', sm: '4' }}>
      <Stack gap="3">
        <Flex align="center" justify="space-between" gap="3" ps="2">
          <chakra.h2 flexShrink="0" fontSize="lg" fontWeight="semibold" aria-live="polite">
            {summary
              ? t('total', { count: summary.total, number: format.number(summary.total) })
              : t('summary')}
          </chakra.h2>
          <Menu trigger={trigger}>
            <MenuChoice
              label={t('countBy')}
              options={fields.map((one) => ({ value: one.id, label: titleOf(one) }))}
              value={field.id}
              onChange={(by) => filters.set({ by })}
            />
          </Menu>
        </Flex>
        {content()}
      </Stack>
    </Card>
  );
}

/** The records that a type's list has under its filters, counted by the field that its address names. */
export function SummaryChart(props: Props) {
  const fields = summaryFields(props.collection.type);
  const field = fields.find(({ id }) => id === props.filters.values.by) ?? fields[0];
  return field && <SummaryBy {...props} field={field} fields={fields} />;
}
