import { chakra } from '@chakra-ui/react';
import { List } from 'lucide-react';
import { useMemo } from 'react';
import { type Dictionary, dictionaryApi, type DictionaryQuery } from '#contract/dictionaries';
import type { Item } from '#contract/dictionary-items';
import { call } from '@/api/client';
import { serverHas } from '@/api/features';
import { useLanguage, useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import { StatusFilter } from '@/manage/filters';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { StatusTag } from '@/manage/tags';
import { pagedQuery, usePagedList } from '@/manage/use-list';
import { useRecords } from '@/manage/use-records';
import { useFilters, useLinkTo } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import { MenuItem } from '@/ui/menu';
import { useTab } from '@/ui/tab';
import { Code, Muted } from '@/ui/text';
import { DictionaryForm } from './dictionary-form';
import { dictionaryListing } from './listing';
import { dictionaryMessages } from './messages';
import { isUnder, parentFrom } from './parent';
import { dictionaries, dictionariesView, itemsView } from './queries';

export function DictionariesPage() {
  const t = useText(dictionaryMessages);
  const language = useLanguage();
  const { navigate } = useTab();
  const filters = useFilters(dictionariesView);
  const query = useMemo((): DictionaryQuery => pagedQuery(filters.values), [filters.values]);
  const list = usePagedList({
    resource: 'dictionaries',
    query,
    listing: dictionaryListing,
    fetch: (signal) => call(dictionaryApi.page, { query }, { signal }),
  });

  const allItems = useAllRows<Item>('dictionary-items').rows;
  const itemIds = (row: Dictionary) =>
    allItems?.filter((item) => isUnder(item, parentFrom(row))).map(({ id }) => id);
  const records = useRecords(dictionaries, list.rows, { descendantsOf: itemIds });

  const linkToItems = useLinkTo(itemsView);
  const itemsOf = (row: Dictionary) =>
    linkToItems?.({
      dictCode: row.dictCode,
      dictId: serverHas('sync') ? row.id : undefined,
      title: dictionaries.nameOf(row),
    });

  function name(row: Dictionary) {
    const href = itemsOf(row);
    if (!href) return <chakra.span fontWeight="medium">{dictionaries.nameOf(row)}</chakra.span>;
    return (
      <chakra.a
        href={`#${href}`}
        color="primary.fg"
        fontWeight="medium"
        overflowWrap="anywhere"
        _hover={{ textDecoration: 'underline' }}
      >
        {dictionaries.nameOf(row)}
      </chakra.a>
    );
  }

  const { status, created } = useCommonColumns();
  const columns: Column<Dictionary>[] = [
    { id: language === 'en' ? 'nameEn' : 'name', header: t('name'), sortable: true, cell: name },
    { id: 'dictCode', header: t('dictCode'), sortable: true, cell: (row) => <Code>{row.dictCode}</Code> },
    {
      id: 'remark',
      header: t('remark'),
      feature: 'full-rows',
      cell: (row) => <Muted lineClamp={2}>{row.remark}</Muted>,
    },
    status,
    created,
  ];

  return (
    <ListPage
      messages={dictionaryMessages}
      list={list}
      records={records}
      filters={filters}
      narrowing={<StatusFilter filters={filters} />}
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
