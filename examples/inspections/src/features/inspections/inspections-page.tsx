import { type Inspection, inspectionApi, type InspectionQuery } from '#contract/inspections';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import { ChoiceFilter } from '@/manage/filters';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { pagedQuery, usePagedList } from '@/manage/use-list';
import { useRecords } from '@/manage/use-records';
import { useFilters } from '@/manage/view';
import type { Listing } from '@/offline/select';
import { Tag } from '@/ui/tag';
import { InspectionForm } from './inspection-form';
import { inspections, messages, resultOptions, searched, view } from './queries';

/** The server's search, filter and order, restated for the device. */
const listing: Listing<Inspection, InspectionQuery> = {
  defaultOrder: { field: 'createTime', direction: 'DESC' },
  searched,
  filter: (query) => (row) => !query.result || row.result === query.result,
};

export function InspectionsPage() {
  const t = useText(messages);
  const filters = useFilters(view);
  const query = { ...pagedQuery(filters.values), result: filters.values.result };
  const fetch = (signal: AbortSignal) => call(inspectionApi.page, { query }, { signal });
  const list = usePagedList({ resource: inspections.resource, query, listing, fetch });
  const records = useRecords(inspections, list.rows);

  const tag = ({ result }: Inspection) => (
    <Tag tone={result === 'pass' ? 'success' : 'danger'}>{t(result)}</Tag>
  );
  const columns: Column<Inspection>[] = [
    { id: 'equipment', header: t('equipment'), sortable: true, cell: (row) => row.equipment },
    { id: 'result', header: t('result'), sortable: true, cell: tag },
    { id: 'notes', header: t('notes'), cell: (row) => row.notes },
    useCommonColumns().created,
  ];

  return (
    <ListPage
      {...{ messages, list, records, filters, columns }}
      card={(row) => ({ title: row.equipment, subtitle: row.notes, footer: tag(row) })}
      narrowing={
        <ChoiceFilter
          label={t('result')}
          options={resultOptions()}
          value={query.result}
          onChange={(result) => filters.set({ result })}
        />
      }
    >
      <Pager list={list} filters={filters} />
      {records.draft && <InspectionForm draft={records.draft} onClose={records.closeForm} />}
    </ListPage>
  );
}
