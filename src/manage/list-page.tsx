import { Button, Flex, IconButton, Stack } from '@chakra-ui/react';
import { ListFilter, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useFormat } from '@/i18n/format';
import { type Messages, useText } from '@/i18n/messages';
import type { Fields } from '@/offline/outbox/entry';
import type { Identified, Marked } from '@/offline/overlay';
import { useIsOffline } from '@/offline/react';
import { useIsPhone } from '@/preferences/screen';
import { Page } from '@/ui/page';
import { useTab } from '@/ui/tab';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { Unhurried } from '@/ui/unhurried';
import { useNow } from '@/ui/use-now';
import { type Column, ColumnChooser, useColumnChoice } from './columns';
import { KeywordFilter } from './filters';
import { manageMessages } from './messages';
import { type CardContent, CardList } from './table/card-list';
import { DataTable } from './table/data-table';
import { ListPlaceholder } from './table/list-placeholder';
import { RowActions } from './table/row-controls';
import { SavedFilters } from './table/saved-filters';
import { SelectionBar } from './table/selection-bar';
import { SortMenu } from './table/sort-menu';
import { PhoneActions, PhoneFilters, Toolbar } from './table/toolbar';
import type { List } from './use-list';
import type { Records } from './use-records';
import type { Filters } from './view';

interface Props<Form extends Fields, Row extends Form & Identified> {
  /** Their namespace also names the list, for what this browser remembers of it. */
  messages: Messages<'subtitle' | 'search' | 'emptyTitle' | 'emptyHint'>;
  /** In place of the message of that name. */
  subtitle?: string;
  list: List<Row>;
  filters: Filters;
  /** The filters besides the search box. A phone shows them, and `actions`, on request. */
  narrowing?: ReactNode;
  /** Buttons beside the title, besides Add. */
  actions?: ReactNode;
  /** Stands above the filters. */
  warning?: ReactNode;
  /** Stands between the filters and the rows, for what concerns all that match. */
  aboveRows?: ReactNode;
  /** Takes the place of the rows, as a chart of them does. */
  insteadOfRows?: ReactNode;
  /** A panel beside the list. */
  aside?: ReactNode;

  /** The first names the row. */
  columns: readonly Column<Marked<Row>>[];
  card: (row: Marked<Row>) => CardContent;
  /** Absent for a list that is only read. */
  records?: Records<Form, Row>;
  /** The fields that a new record starts with. */
  preset?: Partial<Form>;
  /** A row's own menu items or, without `records`, its button. */
  menu?: (row: Marked<Row>) => ReactNode;
  /** Further buttons for the selected rows. */
  bulk?: ReactNode;

  /** The pager and the page's forms. */
  children: ReactNode;
}

function Age({ at }: { at: number }) {
  const t = useText(manageMessages);
  const ago = useFormat().ago(at, useNow());
  return ago ? t('storedAgo', { ago }) : t('storedJustNow');
}

function AddButton<Form extends Fields, Row extends Form & Identified>(props: {
  records: Records<Form, Row>;
  preset?: Partial<Form>;
}) {
  const { records, preset } = props;
  const label = useText(records.collection.messages)('create');
  const phone = useIsPhone();
  return (
    <Button
      variant="solid"
      px={phone ? '0' : '3'}
      aria-label={label}
      onClick={() => records.create(preset)}
      disabled={Boolean(records.whyNotAdd)}
      title={records.whyNotAdd || undefined}
    >
      <Plus />
      {!phone && label}
    </Button>
  );
}

export function ListPage<Form extends Fields, Row extends Form & Identified>(props: Props<Form, Row>) {
  const { messages, list, filters, actions, card, records, menu, bulk } = props;
  const t = useText(manageMessages);
  const own = useText(messages);
  const { title, search, setSearch } = useTab();
  const phone = useIsPhone();
  const offline = useIsOffline();
  const columns = useColumnChoice(messages.namespace, props.columns);
  const [filtersOpen, setFiltersOpen] = useState(false);

  // A link with `add` opens the form for a new record, once.
  const startAdding = useEffectEvent(() => {
    setSearch({ add: undefined });
    if (!records?.may.create) return;
    if (records.whyNotAdd) toast('info', records.whyNotAdd);
    else records.create(props.preset);
  });
  useEffect(() => {
    if (search.add) startAdding();
  }, [search.add]);

  const age = offline && list.at !== undefined && <Age at={list.at} />;
  const add = records?.may.create && <AddButton records={records} preset={props.preset} />;
  const { keywords: _typed, sort: _sort, order: _order, ...narrowedBy } = filters.chosen;
  const narrowing = <Unhurried unless={Object.entries(narrowedBy).flat()}>{props.narrowing}</Unhurried>;
  const saved = <SavedFilters list={messages.namespace} filters={filters} />;

  const selecting = records && (records.may.delete || records.may.setStatus || bulk) ? records : undefined;
  const actionsOf = (row: Marked<Row>) =>
    records ? (
      <RowActions
        row={row}
        records={records}
        extra={menu?.(row)}
        inCard={phone}
        selectable={Boolean(selecting)}
      />
    ) : (
      menu?.(row)
    );
  const shared = { label: title, rows: list.rows, selecting, actionsOf };

  function rows() {
    if (list.rows.length === 0)
      return (
        <ListPlaceholder
          list={list}
          filters={filters}
          title={own('emptyTitle')}
          hint={add ? own('emptyHint') : undefined}
        />
      );
    const marks = list.rows.flatMap(({ id, pending }) => [id, pending]);
    return (
      <Unhurried unless={[phone, selecting?.ticked, ...marks]}>
        {phone ? (
          <CardList {...shared} card={card} />
        ) : (
          <DataTable {...shared} columns={columns.shown} filters={filters} />
        )}
      </Unhurried>
    );
  }

  return (
    <Page
      title={title}
      subtitle={
        <>
          {props.subtitle ?? own('subtitle')} {!phone && age}
        </>
      }
      actions={
        !phone && (
          <Flex wrap="wrap" gap="2">
            {actions}
            {add}
          </Flex>
        )
      }
      compact={phone}
    >
      <Flex gap="5" align="start">
        {props.aside}
        <Stack flex="1" minW="0" gap="3">
          {props.warning}
          <Flex gap="2" align="start">
            <Toolbar>
              <KeywordFilter filters={filters} label={own('search')} />
              {phone ? (
                <>
                  <IconButton
                    variant={filters.active ? 'subtle' : 'outline'}
                    aria-label={t('filters')}
                    aria-expanded={filtersOpen}
                    onClick={() => setFiltersOpen(!filtersOpen)}
                  >
                    <ListFilter />
                  </IconButton>
                  {add}
                </>
              ) : (
                narrowing
              )}
            </Toolbar>
            {!phone && saved}
            {!phone && !props.insteadOfRows && <ColumnChooser choice={columns} />}
          </Flex>
          {phone && (
            <Stack hidden={!filtersOpen} gap="3" pb="3" borderBottomWidth="1px">
              <PhoneFilters>
                {narrowing}
                {!props.insteadOfRows && <SortMenu columns={columns.shown} filters={filters} />}
                {saved}
              </PhoneFilters>
              <PhoneActions>{actions}</PhoneActions>
            </Stack>
          )}
          {phone && age && <Muted>{age}</Muted>}
          {props.aboveRows}
          {props.insteadOfRows || rows()}
          {/* Before the pager, so that it floats over the rows alone. */}
          {selecting && <SelectionBar records={selecting}>{bulk}</SelectionBar>}
          {props.children}
        </Stack>
      </Flex>
    </Page>
  );
}
