import { chakra } from '@chakra-ui/react';
import { useMemo, useState } from 'react';
import { isEmpty, type Values } from '#contract/fields/values';
import type { RecordType } from '#contract/records/record-type';
import { filesOfType } from '#contract/sheets/list-files';
import { ImportButton } from '@/imports/import-button';
import { ImportDialog } from '@/imports/import-dialog';
import type { FormProps } from '@/manage/collection';
import { useCommonColumns } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { useRecordForm } from '@/manage/use-record-form';
import { useRecords } from '@/manage/use-records';
import { useFilters } from '@/manage/view';
import { useDepartments } from '@/sync/departments';
import { queryOf } from './address';
import { drawCell } from './cells';
import { useColumnOf } from './columns';
import { DescribedDrawer } from './described-drawer';
import { FieldFilters } from './field-filters';
import { ListExport } from './list-export';
import type { TypeCollection } from './type-collection';
import { useDescribedList } from './use-described-list';

type Row = Values & { id: string; createTime: string };

/** How many values a phone's card has room for, besides the name and the tags. */
const factsOnCard = 3;

export function TypeForm({ collection, ...props }: FormProps & { collection: TypeCollection }) {
  return <DescribedDrawer collection={collection} record={useRecordForm(collection, props)} />;
}

/** The page of a list that is only fields. One that needs more composes the same parts itself. */
export function TypePage({ type, collection }: { type: RecordType; collection: TypeCollection }) {
  const filters = useFilters(collection.view);
  const list = useDescribedList<Row>(type, type.api.page, filters, useDepartments().rows);
  const records = useRecords(collection, list.rows);
  const column = useColumnOf(collection, drawCell);
  const files = useMemo(() => filesOfType(type), [type]);
  const [importing, setImporting] = useState(false);

  const others = type.fields.filter(({ id, listed }) => id !== type.titleField && listed !== false);
  const title = {
    ...column(type.titleField),
    optional: false,
    cell: (row: Row) => (
      <chakra.span fontWeight="medium" overflowWrap="anywhere">
        {collection.nameOf(row)}
      </chakra.span>
    ),
  };

  function card(row: Row) {
    const filled = others.filter(({ id, listed }) => listed !== 'on request' && !isEmpty(row[id]));
    const isTag = (field: (typeof others)[number]) => field.kind === 'choice';
    const facts = filled.filter((field) => !isTag(field)).slice(0, factsOnCard);
    return {
      title: collection.nameOf(row),
      subtitle: facts.map(({ id }) => (
        <chakra.span key={id} display="flex" gap="2">
          <chakra.span flexShrink="0">{column(id).header}</chakra.span>
          <chakra.span color="fg" minW="0">
            {column(id).cell(row)}
          </chakra.span>
        </chakra.span>
      )),
      footer: filled.filter(isTag).map(({ id }) => <span key={id}>{column(id).cell(row)}</span>),
    };
  }

  return (
    <ListPage
      messages={collection.messages}
      list={list}
      records={records}
      filters={filters}
      narrowing={<FieldFilters list={type} filters={filters} />}
      actions={
        <>
          <ImportButton files={files} onClick={() => setImporting(true)} />
          <ListExport files={files} list={list} query={queryOf(type, filters.values) as Values} />
        </>
      }
      columns={[title, ...others.map(({ id }) => column(id)), useCommonColumns().created]}
      card={card}
    >
      <Pager list={list} filters={filters} />
      {records.draft && (
        <TypeForm collection={collection} draft={records.draft} onClose={records.closeForm} />
      )}
      {importing && (
        <ImportDialog files={files} collection={collection} onClose={() => setImporting(false)} />
      )}
    </ListPage>
  );
}
