import { Box, Button, Flex, IconButton } from '@chakra-ui/react';
import { Table2 } from 'lucide-react';
import { type ComponentType, useEffect, useState } from 'react';
import type { Trend, VisitStats } from '#contract/logs';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useTab } from '@/ui/tab';
import { type Day, daysOf } from './days';
import { messages } from './messages';
import { Missing, Panel } from './panel';
import { series, SeriesName } from './series';
import { TrendTable } from './trend-table';
import type { Answer } from './use-answer';

/** The chart's library outweighs the rest of the page, which therefore neither waits for it nor fails with it. */
function useChart() {
  const [chart, setChart] = useState<{ View?: ComponentType<{ days: Day[] }>; lost?: true }>({});
  useEffect(() => {
    import('./trend-chart').then(
      ({ TrendChart }) => setChart({ View: TrendChart }),
      () => setChart({ lost: true }),
    );
  }, []);
  return chart;
}

function Picture({ days, View }: { days: Day[]; View: ComponentType<{ days: Day[] }> }) {
  const t = useText(messages);
  const format = useFormat();
  const busiest = days.reduce((best, day) => (day.visitors >= best.visitors ? day : best));
  const summary = t('summary', {
    first: format.day((days[0] ?? busiest).date),
    last: format.day((days.at(-1) ?? busiest).date),
    busiest: format.day(busiest.date),
    visitors: format.number(busiest.visitors),
    actions: format.number(days.reduce((sum, { actions }) => sum + actions, 0)),
  });
  return (
    <Flex position="absolute" inset="0" direction="column" gap="2" role="img" aria-label={summary}>
      <Flex gap="4">
        {series.map((line) => (
          <SeriesName key={line.key} line={line} />
        ))}
      </Flex>
      <Box flex="1" minH="0" fontSize="xs" css={{ '& *': { outline: 'none' } }}>
        <View days={days} />
      </Box>
    </Flex>
  );
}

export function TrendPanel({ trend, stats }: { trend: Answer<Trend>; stats: Answer<VisitStats> }) {
  const t = useText(messages);
  const { search, setSearch } = useTab();
  const { View, lost } = useChart();
  const length = search.days === '30' ? 30 : 7;
  const asTable = search.as === 'table';
  const days = trend.read?.data ? daysOf(trend.read.data, stats.read).slice(-length) : [];

  const controls = days.length > 0 && (
    <Flex gap="1">
      <Flex as="fieldset" aria-label={t('range')} gap="1">
        {[7, 30].map((choice) => (
          <Button
            key={choice}
            variant={choice === length ? 'subtle' : 'ghost'}
            px="2.5"
            fontSize="sm"
            aria-pressed={choice === length}
            onClick={() => setSearch({ days: choice === 30 ? '30' : undefined })}
          >
            {t('lastDays', { days: choice })}
          </Button>
        ))}
      </Flex>
      {!lost && (
        <IconButton
          variant={asTable ? 'subtle' : 'ghost'}
          aria-label={t('asTable')}
          title={t('asTable')}
          aria-pressed={asTable}
          onClick={() => setSearch({ as: asTable ? undefined : 'table' })}
        >
          <Table2 />
        </IconButton>
      )}
    </Flex>
  );

  function content() {
    if (days.length === 0) return <Missing {...trend} />;
    if (asTable || lost) return <TrendTable days={days} />;
    return View && <Picture days={days} View={View} />;
  }
  return (
    <Panel
      grows
      title={t('trend')}
      asOf={trend.trouble && (stats.read ?? trend.read)?.at}
      controls={controls}
    >
      <Flex position="relative" direction="column" flex="1" minH="17rem">
        {content()}
      </Flex>
    </Panel>
  );
}
