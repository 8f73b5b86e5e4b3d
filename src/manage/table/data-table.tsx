import { VisuallyHidden } from '@chakra-ui/react';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/outbox/entry';
import type { Identified, Marked } from '@/offline/overlay';
import { isLong, type RowProps, Rows } from '@/ui/rows/rows';
import { styled } from '@/ui/styled';
import type { Column } from '../columns';
import { manageMessages } from '../messages';
import { RowMark } from '../tags';
import type { Records } from '../use-records';
import type { Filters } from '../view';
import { AllTick, isDoomed, RowTick } from './row-controls';

// Native cells styled from the root mount about four times faster than a component in each.
const Frame = styled('div', {
  base: {
    position: 'relative',
    containerType: 'inline-size',
    overflowX: 'auto',
    // It would otherwise count as `auto` too, and the rows would take this for what they scroll in.
    overflowY: 'hidden',
    borderWidth: '1px',
    borderRadius: 'md',
    '& table': { w: 'full' },
    '& th, & td': { px: '2.5', textAlign: 'start' },
    '& th': {
      h: '10',
      bg: 'bg.subtle',
      color: 'fg.muted',
      fontSize: 'sm',
      fontWeight: 'medium',
      whiteSpace: 'nowrap',
    },
    '& th button': {
      display: 'flex',
      alignItems: 'center',
      gap: '1',
      h: 'control',
      cursor: 'pointer',
      _hover: { color: 'fg' },
    },
    '& td': { h: 'var(--row)', py: '1', borderTopWidth: '1px' },
    // A table that is too wide scrolls, under its rows' actions.
    '& tr > :last-child': { position: 'sticky', right: 0 },
    '& td:last-child': { bg: 'inherit' },
    '& tbody tr': { bg: 'bg' },
    '& tbody tr:focus-visible': { outlineOffset: '-2px' },
    '& tbody tr:hover': { bg: 'bg.subtle' },
    '& tbody tr:has(:checked)': { bg: 'primary.subtle' },
    '& [data-doomed] :is(td:not(:has([data-lead])), [data-lead] > div)': {
      color: 'fg.muted',
      textDecoration: 'line-through',
    },
    '& :is(th, td):first-of-type:not([data-narrow])': { ps: '4' },
    '& [data-narrow]': { w: '1px', px: '1' },
    '& [data-narrow] label': { display: 'grid', placeItems: 'center', boxSize: 'control' },
    '& [data-lead]': { display: 'flex', alignItems: 'center', gap: '2' },
    // A narrow table sits closer, and has room for a mark's icon only.
    '@container (max-width: 54rem)': {
      '& [data-mark] span span': { srOnly: true },
      '& th, & td': { px: '1.5' },
    },
  },
});

type Sorting = Filters<{ sort?: string | undefined; order?: 'asc' | 'desc' | undefined }>;

function Header<Row>({
  column,
  width,
  filters,
}: {
  column: Column<Row>;
  width: string | undefined;
  filters: Sorting;
}) {
  if (!column.sortable)
    return (
      <th scope="col" style={{ width }}>
        {column.header}
      </th>
    );
  const order = filters.values.sort === column.id ? (filters.values.order ?? 'asc') : undefined;
  const next =
    order === 'desc'
      ? { sort: undefined, order: undefined }
      : { sort: column.id, order: order && ('desc' as const) };
  return (
    <th scope="col" style={{ width }} aria-sort={order && (order === 'asc' ? 'ascending' : 'descending')}>
      <button type="button" onClick={() => filters.set(next)}>
        {column.header}
        {order && (order === 'asc' ? <ArrowUp /> : <ArrowDown />)}
      </button>
    </th>
  );
}

export interface RowsProps<Form extends Fields, Row extends Form & Identified> {
  label: string;
  rows: readonly Marked<Row>[];
  /** Present if rows can be selected. */
  selecting: Records<Form, Row> | undefined;
  actionsOf: (row: Marked<Row>) => ReactNode;
}

interface Props<Form extends Fields, Row extends Form & Identified> extends RowsProps<Form, Row> {
  columns: readonly Column<Marked<Row>>[];
  filters: Filters;
}

export function DataTable<Form extends Fields, Row extends Form & Identified>(props: Props<Form, Row>) {
  const { label, rows, selecting, actionsOf, columns, filters } = props;
  const t = useText(manageMessages);
  const [lead, ...rest] = columns;
  // Columns that took their width from the rows in view would shift as those scroll by. The first gets two shares.
  const widthOf = (at: number) =>
    isLong(rows.length) ? `${(at === 0 ? 200 : 100) / (columns.length + 1)}%` : undefined;

  function drawRow(index: number, position: RowProps) {
    const row = rows[index];
    return (
      row && (
        <tr {...position} data-doomed={isDoomed(row) || undefined}>
          {selecting && (
            <td data-narrow>
              <RowTick row={row} records={selecting} />
            </td>
          )}
          <td>
            <div data-lead>
              <div>{lead?.cell(row)}</div>
              <RowMark entry={row.pending} />
            </div>
          </td>
          {rest.map((column) => (
            <td key={column.id}>{column.cell(row)}</td>
          ))}
          <td data-narrow>{actionsOf(row)}</td>
        </tr>
      )
    );
  }

  return (
    <Frame>
      <table aria-label={label} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {selecting && (
              <th scope="col" data-narrow>
                <AllTick rows={rows} records={selecting} />
              </th>
            )}
            {columns.map((column, at) => (
              <Header key={column.id} column={column} width={widthOf(at)} filters={filters as Sorting} />
            ))}
            <th scope="col" data-narrow>
              <VisuallyHidden>{t('actions')}</VisuallyHidden>
            </th>
          </tr>
        </thead>
        <Rows as="tbody" keys={rows.map(({ id }) => id)}>
          {drawRow}
        </Rows>
      </table>
    </Frame>
  );
}
