import { Box } from '@chakra-ui/react';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import type { Day } from './days';
import { messages } from './messages';

const Table = styled('table', {
  base: {
    w: 'full',
    fontVariantNumeric: 'tabular-nums',
    '& th, & td': { px: '2', py: '1.5', textAlign: 'end', fontWeight: 'normal', borderBottomWidth: '1px' },
    '& th:first-of-type': { textAlign: 'start' },
    '& thead th': { position: 'sticky', top: 0, bg: 'bg', color: 'fg.muted' },
  },
});

/** The chart's numbers, newest first. Fills its parent. */
export function TrendTable({ days }: { days: Day[] }) {
  const t = useText(messages);
  const format = useFormat();
  return (
    <Box position="absolute" inset="0" overflowY="auto" tabIndex={0}>
      <Table aria-label={t('trend')}>
        <thead>
          <tr>
            <th scope="col">{t('day')}</th>
            <th scope="col">{t('visitors')}</th>
            <th scope="col">{t('actions')}</th>
          </tr>
        </thead>
        <tbody>
          {days.toReversed().map(({ date, visitors, actions }) => (
            <tr key={date}>
              <th scope="row">{format.day(date)}</th>
              <td>{format.number(visitors)}</td>
              <td>{format.number(actions)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Box>
  );
}
