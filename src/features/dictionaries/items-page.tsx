import { Button } from '@chakra-ui/react';
import { BookOpen } from 'lucide-react';
import { useMemo } from 'react';
import { type Dictionary, valueProblem } from '#contract/dictionaries';
import { type Item, itemApi, itemList } from '#contract/dictionary-items';
import { itemFiles } from '#contract/item-files';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { ImportButton } from '@/imports/import-button';
import { ImportDialog } from '@/imports/import-dialog';
import { type Column, useCommonColumns } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { StatusTag } from '@/manage/tags';
import { TermTag } from '@/manage/term-tag';
import { usePagedList } from '@/manage/use-list';
import { useRecords } from '@/manage/use-records';
import { useFilters, useLinkTo } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import { queryOf } from '@/records/address';
import { drawCell } from '@/records/cells';
import { useColumnOf } from '@/records/columns';
import { FieldFilters } from '@/records/field-filters';
import { ListExport } from '@/records/list-export';
import { reloadDictionary } from '@/sync/options/dictionaries';
import { hrefOf } from '@/ui/address';
import { useKeptState } from '@/ui/kept-state';
import { Placeholder } from '@/ui/placeholder';
import { Tag } from '@/ui/tag';
import { Code } from '@/ui/text';
import { ItemForm } from './item-form';
import { itemListing } from './listing';
import { itemMessages } from './messages';
import { findDictionary, isUnder, type Parent, parentFrom } from './parent';
import { dictionariesView, items, itemsView } from './queries';

const tagOf = (row: Item) => <TermTag term={{ label: items.nameOf(row), tagType: row.tagType }} />;

function Items({ dictCode, dictId }: Parent) {
  const t = useText(itemMessages);
  const filters = useFilters(itemsView, ['dictCode', 'dictId']);
  const asked = useMemo(() => queryOf(itemList, filters.values), [filters.values]);
  const list = usePagedList({
    resource: 'dictionary-items',
    query: useMemo(() => ({ ...asked, dictCode, dictId }), [asked, dictCode, dictId]),
    listing: itemListing,
    fetch: (signal) => call(itemApi.page, { params: { code: dictId ?? dictCode }, query: asked }, { signal }),
  });
  const records = useRecords(items, list.rows, { context: { dictCode, dictId } });
  const [importing, setImporting] = useKeptState('importing', false);

  const valueOf = ({ value }: Item) => (
    <>
      <Code>{value}</Code> {valueProblem(dictCode, value) && <Tag tone="warning">{t('unusable')}</Tag>}
    </>
  );
  const column = useColumnOf(items, drawCell);
  const columns: Column<Item>[] = [
    { ...column('label'), cell: tagOf },
    { ...column('value'), cell: valueOf },
    column('sort'),
    column('status'),
    useCommonColumns().created,
  ];

  return (
    <ListPage
      messages={itemMessages}
      subtitle={t('subtitle', { code: dictCode })}
      list={list}
      records={records}
      filters={filters}
      preset={{ sort: list.total + 1 }}
      narrowing={<FieldFilters list={itemList} filters={filters} />}
      actions={
        <>
          <ImportButton files={itemFiles} onClick={() => setImporting(true)} />
          <ListExport files={itemFiles} list={list} query={asked} params={{ code: dictId ?? dictCode }} />
        </>
      }
      columns={columns}
      card={(row) => ({
        title: tagOf(row),
        subtitle: valueOf(row),
        footer: <StatusTag status={row.status} />,
      })}
    >
      <Pager list={list} filters={filters} />
      {records.draft && <ItemForm draft={records.draft} onClose={records.closeForm} />}
      {importing && (
        <ImportDialog
          files={itemFiles}
          collection={items}
          params={{ code: dictId ?? dictCode }}
          onSaved={() => void reloadDictionary(dictCode)}
          onClose={() => setImporting(false)}
        />
      )}
    </ListPage>
  );
}

export function ItemsPage() {
  const t = useText(itemMessages);
  const { dictCode, dictId } = useFilters(itemsView).values;
  const back = useLinkTo(dictionariesView)?.({});
  const dictionaries = useAllRows<Dictionary>('dictionaries').rows;
  const allItems = useAllRows<Item>('dictionary-items').rows;

  function parentAt(address: Parent) {
    const dictionary = findDictionary(dictionaries ?? [], address);
    if (dictionary) return parentFrom(dictionary);
    if (dictId) return dictionaries ? undefined : address;
    // Someone who may not list dictionaries learns the id from an item.
    return { ...address, dictId: allItems?.find((item) => isUnder(item, address))?.dictId };
  }

  const parent = dictCode && parentAt({ dictCode, dictId });
  // Every dictionary opens in this one tab, and none may inherit another's selection.
  if (parent) return <Items key={dictId ?? dictCode} {...parent} />;
  return (
    <Placeholder
      icon={BookOpen}
      title={t(dictCode ? 'dictionaryGone' : 'noDictionary')}
      text={t('noDictionaryHint')}
    >
      {back && (
        <Button asChild>
          <a href={hrefOf(back)}>{t('toDictionaries')}</a>
        </Button>
      )}
    </Placeholder>
  );
}
