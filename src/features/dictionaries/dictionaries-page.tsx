import { chakra } from '@chakra-ui/react';
import { List } from 'lucide-react';
import { type Dictionary, dictionaryApi, dictionaryList } from '#contract/dictionaries';
import { type Item, itemApi } from '#contract/dictionary-items';
import { isOffered } from '@/api/features';
import { useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { StatusTag } from '@/manage/tags';
import { useRecords } from '@/manage/use-records';
import { useFilters, useLinkTo } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import { drawCell } from '@/records/cells';
import { useColumnOf } from '@/records/columns';
import { FieldFilters } from '@/records/field-filters';
import { useDescribedList } from '@/records/use-described-list';
import { hrefOf } from '@/ui/address';
import { MenuItem } from '@/ui/menu';
import { useTab } from '@/ui/tab';
import { Code } from '@/ui/text';
import { DictionaryForm } from './dictionary-form';
import { dictionaryMessages } from './messages';
import { isUnder, parentFrom } from './parent';
import { dictionaries, dictionariesView, itemsView } from './queries';

export function DictionariesPage() {
  const t = useText(dictionaryMessages);
  const { navigate } = useTab();
  const filters = useFilters(dictionariesView);
  const list = useDescribedList<Dictionary>(dictionaryList, dictionaryApi.page, filters);

  const allItems = useAllRows<Item>('dictionary-items').rows;
  const itemIds = (row: Dictionary) =>
    allItems?.filter((item) => isUnder(item, parentFrom(row))).map(({ id }) => id);
  const records = useRecords(dictionaries, list.rows, { descendantsOf: itemIds });

  const linkToItems = useLinkTo(itemsView);
  const itemsOf = (row: Dictionary) =>
    linkToItems?.({
      dictCode: row.dictCode,
      // Only a server that syncs takes a dictionary's id in place of its code.
      dictId: isOffered(itemApi.sync) ? row.id : undefined,
      title: dictionaries.nameOf(row),
    });

  function name(row: Dictionary) {
    const href = itemsOf(row);
    if (!href) return <chakra.span fontWeight="medium">{dictionaries.nameOf(row)}</chakra.span>;
    return (
      <chakra.a
        href={hrefOf(href)}
        color="primary.fg"
        fontWeight="medium"
        overflowWrap="anywhere"
        _hover={{ textDecoration: 'underline' }}
      >
        {dictionaries.nameOf(row)}
      </chakra.a>
    );
  }

  const column = useColumnOf(dictionaries, drawCell);
  const columns: Column<Dictionary>[] = [
    { ...column('name'), cell: name },
    column('dictCode'),
    { ...column('remark'), feature: 'full-rows' },
    column('status'),
    useCommonColumns().created,
  ];

  return (
    <ListPage
      messages={dictionaryMessages}
      list={list}
      records={records}
      filters={filters}
      narrowing={<FieldFilters list={dictionaryList} filters={filters} />}
      columns={columns}
      card={(row) => ({
        title: name(row),
        subtitle: <Code>{row.dictCode}</Code>,
        footer: <StatusTag status={row.status} />,
      })}
      menu={(row) => {
        const href = itemsOf(row);
        return href && <MenuItem icon={List} label={t('items')} onSelect={() => navigate(href)} />;
      }}
    >
      <Pager list={list} filters={filters} />
      {records.draft && <DictionaryForm draft={records.draft} onClose={records.closeForm} />}
    </ListPage>
  );
}
