import { Box, chakra, Flex } from '@chakra-ui/react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { useFormat } from '@/i18n/format';
import type { Day } from './days';
import { series, SeriesName } from './series';

const hairline = 'var(--chakra-colors-border)';
const axis = {
  axisLine: false,
  tickLine: false,
  tick: { fill: 'var(--chakra-colors-fg-muted)' },
};

function DayCard({ day }: { day: Day }) {
  const format = useFormat();
  return (
    <Box layerStyle="floating" px="3" py="2" minW="9rem" fontSize="sm">
      <chakra.p fontWeight="medium">{format.longDate(Date.parse(`${day.date}T12:00`))}</chakra.p>
      {series.map((line) => (
        <Flex key={line.key} justify="space-between" gap="4">
          <SeriesName line={line} />
          {format.number(day[line.key])}
        </Flex>
      ))}
    </Box>
  );
}

/** Fills its parent. Keyboards and screen readers have the table, so its own layer for them is off. */
export function TrendChart({ days }: { days: Day[] }) {
  const { number } = useFormat();
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  const short = new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric', timeZone: 'UTC' });

  return (
    <AreaChart
      responsive
      width="100%"
      height="100%"
      data={days}
      margin={{ top: 8, right: 8 }}
      accessibilityLayer={false}
    >
      <CartesianGrid vertical={false} stroke={hairline} />
      <XAxis
        {...axis}
        dataKey="date"
        tickFormatter={(date: string) => short.format(new Date(date))}
        interval="equidistantPreserveEnd"
        minTickGap={20}
        tickMargin={8}
        padding={{ right: 20 }}
      />
      <YAxis {...axis} width="auto" niceTicks="snap125" allowDecimals={false} tickFormatter={number} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: 'var(--chakra-colors-border-emphasized)' }}
        content={({ label }) => {
          const day = days.find(({ date }) => date === label);
          return day && <DayCard day={day} />;
        }}
      />
      {series.map(({ key, color, dashed }) => (
        <Area
          key={key}
          dataKey={key}
          type="monotone"
          stroke={color}
          strokeWidth={dashed ? 1.5 : 2}
          strokeDasharray={dashed ? '4 4' : undefined}
          fill={color}
          fillOpacity={dashed ? 0 : 0.12}
          activeDot={{ stroke: 'var(--chakra-colors-bg)' }}
          isAnimationActive={false}
        />
      ))}
    </AreaChart>
  );
}
