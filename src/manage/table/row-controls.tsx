import { Flex, IconButton } from '@chakra-ui/react';
import { Ellipsis, History, Pencil, SquareCheck, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/outbox/entry';
import type { Identified, Marked } from '@/offline/overlay';
import { Menu, MenuItem } from '@/ui/menu';
import { mixedIf } from '@/ui/mixed-if';
import { useTab } from '@/ui/tab';
import { manageMessages } from '../messages';
import type { Records } from '../use-records';

interface Props<Form extends Fields, Row extends Form & Identified> {
  row: Marked<Row>;
  records: Records<Form, Row>;
}

/** A row on its way out takes no further change, until that is undone in the sync panel. */
export const isDoomed = ({ pending }: Marked<object>) => pending?.action === 'delete';

/** A new record that the server does not have yet. */
export const isUnsent = ({ pending, saved }: Marked<object>) => Boolean(pending && !saved);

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

export function AllTick<Form extends Fields, Row extends Form & Identified>({
  rows,
  records,
}: Omit<Props<Form, Row>, 'row'> & { rows: readonly Marked<Row>[] }) {
  const t = useText(manageMessages);
  const selectable = rows.filter((row) => !isDoomed(row));
  const ticked = selectable.filter(({ id }) => records.ticked.has(id));
  const all = ticked.length > 0 && ticked.length === selectable.length;
  return (
    <label>
      <input
        type="checkbox"
        aria-label={t('selectAll')}
        checked={all}
        ref={mixedIf(ticked.length > 0 && !all)}
        onChange={() => (all ? records.untick(ticked.map(({ id }) => id)) : records.tick(selectable))}
      />
    </label>
  );
}

/** The props of a button that is disabled for a reason. */
export const disabledBy = (reason: string | false | undefined) =>
  reason ? { disabled: true, title: reason } : {};

interface ActionsProps<Form extends Fields, Row extends Form & Identified> extends Props<Form, Row> {
  /** The page's own menu items. */
  extra: ReactNode;
  /** A card has room for one button only, and shows checkboxes once a row is selected. */
  inCard: boolean;
  selectable: boolean;
}

export function RowActions<Form extends Fields, Row extends Form & Identified>(
  props: ActionsProps<Form, Row>,
) {
  const { row, records, extra, inCard, selectable } = props;
  const t = useText(manageMessages);
  const { navigate } = useTab();
  const { may, historyOf } = records;
  const name = records.collection.nameOf(row);
  const [noEdit, noDelete] = [records.whyNot('update', row), records.whyNot('delete', row)];
  const trigger = (
    <IconButton variant="ghost" aria-label={t('more', { name })}>
      <Ellipsis />
    </IconButton>
  );
  if (isDoomed(row)) {
    // The page's own items may be the way past a refused delete, as revoking is for a published notice.
    return (
      row.pending?.parked &&
      extra && (
        <Flex justify="end">
          <Menu trigger={trigger}>{extra}</Menu>
        </Flex>
      )
    );
  }

  return (
    <Flex justify="end">
      {may.update && !inCard && (
        <IconButton
          variant="ghost"
          aria-label={t('editNamed', { name })}
          title={noEdit || t('edit')}
          disabled={Boolean(noEdit)}
          onClick={() => records.edit(row)}
        >
          <Pencil />
        </IconButton>
      )}
      {(extra || historyOf || may.delete || (inCard && (may.update || selectable))) && (
        <Menu trigger={trigger}>
          {may.update && inCard && (
            <MenuItem icon={Pencil} label={t('edit')} disabled={noEdit} onSelect={() => records.edit(row)} />
          )}
          {extra}
          {historyOf && (
            <MenuItem icon={History} label={t('history')} onSelect={() => navigate(historyOf(row))} />
          )}
          {selectable && inCard && (
            <MenuItem icon={SquareCheck} label={t('select')} onSelect={() => records.tick([row])} />
          )}
          {may.delete && (
            <MenuItem
              icon={Trash2}
              label={t('delete')}
              danger
              disabled={noDelete}
              onSelect={() => records.remove([row])}
            />
          )}
        </Menu>
      )}
    </Flex>
  );
}
