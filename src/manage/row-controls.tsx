import { Flex, IconButton } from '@chakra-ui/react';
import { Ellipsis, Pencil, SquareCheck, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/entry';
import type { Identified, Marked } from '@/offline/overlay';
import { Menu, MenuItem } from '@/ui/menu';
import { manageMessages } from './messages';
import type { Records } from './use-records';

interface Props<Form extends Fields, Row extends Form & Identified> {
  row: Marked<Row>;
  records: Records<Form, Row>;
}

/** A row on its way out takes no further change, until that is undone in the sync panel. */
export const isDoomed = ({ pending }: Marked<object>) => pending?.action === 'delete';

export function RowTick<Form extends Fields, Row extends Form & Identified>({
  row,
  records,
}: Props<Form, Row>) {
  const t = useText(manageMessages);
  return (
    <label>
      <input
        type="checkbox"
        aria-label={t('selectNamed', { name: records.collection.nameOf(row) })}
        disabled={isDoomed(row)}
        checked={records.ticked.has(row.id)}
        onChange={({ target }) => (target.checked ? records.tick([row]) : records.untick([row.id]))}
      />
    </label>
  );
}

interface ActionsProps<Form extends Fields, Row extends Form & Identified> extends Props<Form, Row> {
  /** The page's own menu items. */
  extra: ReactNode;
  /** A card has room for one button only, and shows checkboxes once a row is selected. */
  inCard?: boolean;
}

export function RowActions<Form extends Fields, Row extends Form & Identified>({
  row,
  records,
  extra,
  inCard,
}: ActionsProps<Form, Row>) {
  const t = useText(manageMessages);
  const { may, needsConnection } = records;
  const name = records.collection.nameOf(row);
  const blocked = needsConnection && common.t('needsConnection');
  if (isDoomed(row)) return null;

  return (
    <Flex justify="end">
      {may.update && !inCard && (
        <IconButton
          variant="ghost"
          aria-label={t('editNamed', { name })}
          title={blocked || t('edit')}
          disabled={needsConnection}
          onClick={() => records.edit(row)}
        >
          <Pencil />
        </IconButton>
      )}
      {(extra || may.delete || (inCard && may.update)) && (
        <Menu
          trigger={
            <IconButton variant="ghost" aria-label={t('more', { name })}>
              <Ellipsis />
            </IconButton>
          }
        >
          {may.update && inCard && (
            <MenuItem icon={Pencil} label={t('edit')} disabled={blocked} onSelect={() => records.edit(row)} />
          )}
          {extra}
          {may.delete && inCard && (
            <MenuItem icon={SquareCheck} label={t('select')} onSelect={() => records.tick([row])} />
          )}
          {may.delete && (
            <MenuItem
              icon={Trash2}
              label={t('delete')}
              danger
              disabled={blocked}
              onSelect={() => records.remove([row])}
            />
          )}
        </Menu>
      )}
    </Flex>
  );
}
