import { Button } from '@chakra-ui/react';
import { ArrowRight, ScrollText, UserPlus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { isMultiple, type Values } from '#contract/fields/values';
import { say } from '#contract/language';
import type { RecordRow } from '#contract/records/record-api';
import { filesOfType } from '#contract/sheets/list-files';
import { logsView } from '@/features/logs/queries';
import { useLanguage, useText } from '@/i18n/messages';
import { ImportButton } from '@/imports/import-button';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { type Records, useRecords } from '@/manage/use-records';
import { useFilters, useLinkTo } from '@/manage/view';
import { useIsOffline } from '@/offline/react';
import { useIsPhone } from '@/preferences/screen';
import { queryOf } from '@/records/address';
import type { TypeCollection } from '@/records/type-collection';
import { TypeExport } from '@/records/type-export';
import { useDescribedList } from '@/records/use-described-list';
import { useNamedDepartments } from '@/sync/options/named-departments';
import { hrefOf } from '@/ui/address';
import { MenuItem } from '@/ui/menu';
import { Muted } from '@/ui/text';
import { Warning } from '@/ui/warning';
import { messages } from './messages';
import { SummaryChart } from './summary-chart';
import { SummarySwitch } from './summary-switch';
import { TypeFilters } from './type-filters';
import type { RecordCalls } from './use-record-calls';
import { useTypeColumns } from './use-type-columns';
import type { TypeForms } from './use-type-form';

interface Props {
  collection: TypeCollection;
  forms: TypeForms;
  calls: RecordCalls;
  drafts: ReactNode;
  onImport: () => void;
}

/** The list of one version of a type. It calls that version's hooks, so another needs another key. */
export function TypeList({ collection, forms, calls, drafts, onImport }: Props) {
  const t = useText(messages);
  const language = useLanguage();
  const offline = useIsOffline();
  const { type, isClosed, isPartlyKept } = collection;
  const { rights } = calls;
  const filters = useFilters(collection.view);
  const list = useDescribedList<RecordRow>(
    type,
    type.api.page,
    filters,
    useNamedDepartments().rows,
    isPartlyKept,
  );
  const usual = useRecords<Values, RecordRow>(collection, list.rows, {
    protects: (action, row) => rights.whyNot(action === 'delete' ? 'delete' : 'edit', row),
    isPartlyKept,
  });
  const records: Records<Values, RecordRow> = {
    ...usual,
    may: {
      create: rights.holds('add'),
      update: rights.holds('edit'),
      delete: rights.holds('delete'),
      setStatus: false,
    },
    create: (preset) => forms.create(collection, preset),
    edit: (row) => forms.edit(collection, row),
  };
  const isSummary = filters.values.view === 'summary';
  // A phone shows a list's actions only on request.
  const keepsSwitchInView = useIsPhone() && isSummary;
  const files = useMemo(() => filesOfType(type), [type]);
  const log = useLinkTo(logsView)?.({ module: type.resource });

  // What is added while the list shows the parts of one record is a part of that record.
  const preset = Object.fromEntries(
    type.filtered.flatMap((field) => {
      const id = field.kind === 'link' && filters.values[field.id];
      return id ? [[field.id, isMultiple(field) ? [id] : id]] : [];
    }),
  );

  const steps = type.workflow?.steps.filter(({ id }) => rights.holds(id)) ?? [];
  const mayAssign = Boolean(type.workflow) && rights.holds('assign');
  const ticked = records.tickedRows();
  const bulk = (steps.length > 0 || mayAssign) && (
    <>
      {steps
        .filter((step) => ticked.some((row) => rights.offers(step, row)))
        .map((step) => (
          <Button key={step.id} onClick={() => void calls.takeStep(step, ticked, records.untick)}>
            {say(step.label, language)}
          </Button>
        ))}
      {mayAssign && <Button onClick={() => calls.assign(ticked, records.untick)}>{t('assign')}</Button>}
    </>
  );

  function menu(row: RecordRow) {
    const items = steps
      .filter((step) => rights.offers(step, row))
      .map((step) => (
        <MenuItem
          key={step.id}
          icon={ArrowRight}
          label={say(step.label, language)}
          disabled={rights.whyNotStep(step, row)}
          onSelect={() => void calls.takeStep(step, [row])}
        />
      ));
    if (mayAssign && rights.may('assign', row))
      items.push(
        <MenuItem key="assign" icon={UserPlus} label={t('assign')} onSelect={() => calls.assign([row])} />,
      );
    return items.length > 0 && items;
  }

  return (
    <ListPage
      messages={collection.messages}
      list={list}
      records={records}
      preset={preset}
      filters={filters}
      narrowing={<TypeFilters type={type} filters={filters} />}
      warning={<Warning lines={isClosed ? [t('archived')] : []} />}
      aboveRows={
        <>
          {keepsSwitchInView && <SummarySwitch filters={filters} />}
          {drafts}
          {isPartlyKept && <Muted role="note">{t(offline ? 'partlyShown' : 'partlyKept')}</Muted>}
        </>
      }
      insteadOfRows={isSummary && <SummaryChart collection={collection} filters={filters} />}
      actions={
        <>
          {!keepsSwitchInView && <SummarySwitch filters={filters} />}
          {log && (
            <Button asChild>
              <a href={hrefOf(log)}>
                <ScrollText />
                {t('log')}
              </a>
            </Button>
          )}
          {!isClosed && <ImportButton files={files} onClick={onImport} />}
          <TypeExport type={type} files={files} list={list} query={queryOf(type, filters.values) as Values} />
        </>
      }
      {...useTypeColumns(collection)}
      menu={menu}
      bulk={bulk}
    >
      {!isSummary && <Pager list={list} filters={filters} />}
    </ListPage>
  );
}
