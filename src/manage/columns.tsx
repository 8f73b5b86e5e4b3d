import { Button } from '@chakra-ui/react';
import { Columns3 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useText } from '@/i18n/messages';
import { Menu, MenuToggle } from '@/ui/menu';
import { manageMessages } from './messages';

export interface Column<Row> {
  /** Also the field to sort by, if `sortable`. */
  id: string;
  header: string;
  cell: (row: Row) => ReactNode;
  sortable?: boolean;
  /** Left out until a user asks for it. */
  optional?: boolean;
}

/** The columns to show, as this browser's user has chosen them for a list. The first always shows. */
export function useColumnChoice<Row>(list: string, columns: readonly Column<Row>[]) {
  const storageKey = `columns:${list}`;
  // Departures from the default rather than the choice itself, so that a new column gets its default.
  const [flipped, setFlipped] = useState(() => localStorage.getItem(storageKey)?.split(',') ?? []);
  const isShown = ({ id, optional = false }: Column<Row>) => optional === flipped.includes(id);

  function flip({ id }: Column<Row>) {
    const next = flipped.includes(id) ? flipped.filter((other) => other !== id) : [...flipped, id];
    setFlipped(next);
    localStorage.setItem(storageKey, next.join(','));
  }

  return { shown: columns.filter(isShown), choices: columns.slice(1), isShown, flip };
}

export function ColumnChooser<Row>({ choice }: { choice: ReturnType<typeof useColumnChoice<Row>> }) {
  const t = useText(manageMessages);
  return (
    <Menu
      trigger={
        <Button hideBelow="sm" ms="auto">
          <Columns3 />
          {t('columns')}
        </Button>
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
