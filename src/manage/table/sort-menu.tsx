import { Button } from '@chakra-ui/react';
import { ArrowUpDown } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { Menu, MenuChoice, MenuSeparator, MenuToggle } from '@/ui/menu';
import type { Column } from '../columns';
import { manageMessages } from '../messages';
import type { Filters } from '../view';

/** For cards, which have no column headings to press. */
export function SortMenu<Row>({ columns, filters }: { columns: readonly Column<Row>[]; filters: Filters }) {
  const t = useText(manageMessages);
  const { sort = '', order } = filters.values;
  const options = columns.flatMap(({ id, header, sortable }) =>
    sortable ? { value: id, label: header } : [],
  );
  if (options.length === 0) return null;
  return (
    <Menu
      align="start"
      trigger={
        <Button variant={sort ? 'subtle' : 'outline'}>
          <ArrowUpDown />
          {t('sortBy')}
        </Button>
      }
    >
      {sort && (
        <>
          <MenuToggle
            label={t('descending')}
            checked={order === 'desc'}
            onChange={(descending) => filters.set({ order: descending ? 'desc' : undefined })}
          />
          <MenuSeparator />
        </>
      )}
      <MenuChoice
        options={[{ value: '', label: t('usualOrder') }, ...options]}
        value={sort}
        onChange={(next) => filters.set({ sort: next, order: undefined })}
      />
    </Menu>
  );
}
