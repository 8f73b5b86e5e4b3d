import { chakra, VisuallyHidden } from '@chakra-ui/react';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { serverHas } from '@/api/features';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/entry';
import type { Identified, Marked } from '@/offline/overlay';
import { useIsPhone } from '@/preferences/screen';
import { useTab } from '@/ui/tab';
import { type CardContent, CardList } from './card-list';
import type { Column } from './columns';
import { ListPlaceholder } from './list-placeholder';
import { manageMessages } from './messages';
import { isDoomed, RowActions, RowTick } from './row-controls';
import { RowMark } from './tags';
import type { List } from './use-list';
import type { Records } from './use-records';
import type { Filters } from './view';

// Native cells styled from the root mount about four times faster than a component in each.
const Frame = chakra('div', {
  base: {
    position: 'relative',
    containerType: 'inline-size',
    overflowX: 'auto',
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
    '& td': { h: '3.25rem', py: '1', borderTopWidth: '1px' },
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
    // A narrow table has room for a mark's icon only.
    '@container (max-width: 54rem)': { '& [data-mark] span span': { srOnly: true } },
  },
});

type Sorting = Filters<{ sort?: string | undefined; order?: 'asc' | 'desc' | undefined }>;

function Header<Row>({ column, filters }: { column: Column<Row>; filters: Sorting }) {
  if (!column.sortable || !serverHas('sorting')) return <th scope="col">{column.header}</th>;
  const order = filters.values.sort === column.id ? (filters.values.order ?? 'asc') : undefined;
  const next =
    order === 'desc'
      ? { sort: undefined, order: undefined }
      : { sort: column.id, order: order && ('desc' as const) };
  return (
    <th scope="col" aria-sort={order && (order === 'asc' ? 'ascending' : 'descending')}>
      <button type="button" onClick={() => filters.set(next)}>
        {column.header}
        {order && (order === 'asc' ? <ArrowUp /> : <ArrowDown />)}
      </button>
    </th>
  );
}

interface Props<Form extends Fields, Row extends Form & Identified> {
  list: List<Row>;
  records: Records<Form, Row>;
  filters: Pick<Filters, 'values' | 'active' | 'clear'>;
  /** The first names the row. */
  columns: readonly Column<Marked<Row>>[];
  card: (row: Marked<Row>) => CardContent;
  /** A row's own menu items, besides Edit and Delete. */
  menu?: (row: Marked<Row>) => ReactNode;
}

/** A list's rows: a table or, on a phone, cards. */
export function DataTable<Form extends Fields, Row extends Form & Identified>(props: Props<Form, Row>) {
  const { list, records, filters, columns, card, menu } = props;
  const t = useText(manageMessages);
  const { title } = useTab();
  const phone = useIsPhone();
  if (list.rows.length === 0) return <ListPlaceholder list={list} records={records} filters={filters} />;
  if (phone) return <CardList label={title} rows={list.rows} records={records} card={card} menu={menu} />;

  const [lead, ...rest] = columns;
  const selectable = list.rows.filter((row) => !isDoomed(row));
  const ticked = selectable.filter(({ id }) => records.ticked.has(id));
  const allTicked = ticked.length > 0 && ticked.length === selectable.length;

  return (
    <Frame>
      <table aria-label={title}>
        <thead>
          <tr>
            {records.may.delete && (
              <th scope="col" data-narrow>
                <label>
                  <input
                    type="checkbox"
                    aria-label={t('selectAll')}
                    checked={allTicked}
                    ref={(box) => {
                      if (box) box.indeterminate = ticked.length > 0 && !allTicked;
                    }}
                    onChange={() =>
                      allTicked ? records.untick(ticked.map(({ id }) => id)) : records.tick(selectable)
                    }
                  />
                </label>
              </th>
            )}
            {columns.map((column) => (
              <Header key={column.id} column={column} filters={filters as Sorting} />
            ))}
            <th scope="col" data-narrow>
              <VisuallyHidden>{t('actions')}</VisuallyHidden>
            </th>
          </tr>
        </thead>
        <tbody>
          {list.rows.map((row) => (
            <tr key={row.id} data-doomed={isDoomed(row) || undefined}>
              {records.may.delete && (
                <td data-narrow>
                  <RowTick row={row} records={records} />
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
              <td data-narrow>
                <RowActions row={row} records={records} extra={menu?.(row)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Frame>
  );
}
