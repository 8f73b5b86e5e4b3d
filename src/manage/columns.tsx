import { IconButton } from '@chakra-ui/react';
import { Columns3 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Feature } from '#contract/features';
import { isOffered, serverHas } from '@/api/features';
import { own } from '@/api/own-storage';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useIsWide } from '@/preferences/screen';
import { Menu, MenuToggle } from '@/ui/menu';
import { parseSearch, stringifySearch } from '@/ui/tab';
import { Fact } from '@/ui/text';
import { manageMessages } from './messages';
import { StatusTag } from './tags';

export interface Column<Row> {
  /** Also the field to sort by, if `sortable`. */
  id: string;
  header: string;
  cell: (row: Row) => ReactNode;
  sortable?: boolean;
  /** Left out until a user asks for it: always, or only on a screen as narrow as a tablet's. */
  optional?: boolean | 'if narrow';
  /** Left out on a server that lacks this. */
  feature?: Feature | undefined;
  /** Left out because there is nothing to put in it. */
  absent?: boolean;
}

/** The columns that most lists have. */
export function useCommonColumns() {
  const t = useText(manageMessages);
  const format = useFormat();
  const column = <Row,>(
    id: keyof Row & string,
    header: string,
    cell: (row: Row) => ReactNode,
  ): Column<Row> => ({ id, header, cell, sortable: true });
  return {
    sort: column<{ sort: number }>('sort', t('order'), (row) => row.sort),
    status: column<{ status: number }>('status', t('status'), (row) => <StatusTag status={row.status} />),
    created: {
      ...column<{ createTime: string }>('createTime', t('created'), (row) => (
        <Fact>{format.date(row.createTime)}</Fact>
      )),
      optional: true,
      // Other servers send it for only some lists.
      feature: 'full-rows' as const,
    },
  };
}

/**
 * The columns to show, as this browser's user has chosen them for a list. The first always shows.
 * On a server that does not sort, none is sortable.
 */
export function useColumnChoice<Row>(list: string, all: readonly Column<Row>[]) {
  const sorts = serverHas('sorting');
  const columns = all
    .filter((column) => !column.absent && isOffered(column))
    .map((column) => (sorts ? column : { ...column, sortable: false }));
  const storageKey = `columns:${list}`;
  const wide = useIsWide();
  // Only the columns that the user has switched, so that any other, and a new one, gets its default.
  const stored = () => parseSearch(own.local.getItem(storageKey) ?? '');
  const [switched, setSwitched] = useState(stored);
  const isShown = ({ id, optional }: Column<Row>) =>
    switched[id] ? switched[id] === 'shown' : !optional || (optional === 'if narrow' && wide);

  function flip(column: Column<Row>) {
    // Storage also has a switch that is not drawn yet, or was made in another window.
    const next = { ...stored(), [column.id]: isShown(column) ? 'hidden' : 'shown' };
    setSwitched(next);
    own.local.setItem(storageKey, stringifySearch(next));
  }

  return { shown: columns.filter(isShown), choices: columns.slice(1), isShown, flip };
}

export function ColumnChooser<Row>({ choice }: { choice: ReturnType<typeof useColumnChoice<Row>> }) {
  const t = useText(manageMessages);
  return (
    <Menu
      trigger={
        <IconButton aria-label={t('columns')} title={t('columns')}>
          <Columns3 />
        </IconButton>
      }
    >
      {choice.choices.map((column) => (
        <MenuToggle
          key={column.id}
          label={column.header}
          checked={choice.isShown(column)}
          onChange={() => choice.flip(column)}
        />
      ))}
    </Menu>
  );
}
