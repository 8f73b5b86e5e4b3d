import { Button, chakra } from '@chakra-ui/react';
import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod/mini';
import { binApi, type Binned, type BinQuery, binSorts } from '#contract/bin';
import { say } from '#contract/language';
import { limits } from '#contract/limits';
import { recordKinds } from '#contract/records/registry';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { currentLanguage, useText } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import { ChoiceFilter } from '@/manage/filters';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { useRegistry } from '@/manage/registry';
import { disabledBy } from '@/manage/table/row-controls';
import { pagedQuery, useListSource } from '@/manage/use-list';
import { pagedParams, param, useFilters } from '@/manage/view';
import { useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';
import { refreshSnapshot, reloadAfter } from '@/sync/refresh/when-to-refresh';
import { Fact, Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { messages } from './messages';

const view = {
  search: z.omit(z.object({ ...pagedParams(binSorts), resource: param(z.string()) }), { status: true }),
};

const listNameOf = (resource: string) =>
  say(recordKinds.get(resource)?.name ?? { en: resource }, currentLanguage());

function RestoreButton({ binned: { id, name, resource } }: { binned: Binned }) {
  const t = useText(messages);
  const offline = useIsOffline();
  const [busy, setBusy] = useState(false);
  const label = t('restoreNamed', { name });

  async function restore() {
    if (busy) return;
    setBusy(true);
    await runAction(label, async (options) => {
      await call(binApi.restore, { params: { id } }, options);
      toast('success', t('restored', { name, list: listNameOf(resource) }));
      refreshSnapshot(resource);
    });
    await reloadAfter({ resource: 'bin', context: {} });
    setBusy(false);
  }

  return (
    <Button
      variant="ghost"
      aria-label={label}
      onClick={() => void restore()}
      {...disabledBy(offline && common.t('needsConnection'))}
    >
      <Undo2 />
      {t('restore')}
    </Button>
  );
}

export function BinPage() {
  const t = useText(messages);
  const format = useFormat();
  const can = useCan();
  const filters = useFilters(view);
  const query: BinQuery = { ...pagedQuery(filters.values), resource: filters.values.resource };
  const { answer, status } = useListSource<Binned>('bin', query, (signal) =>
    call(binApi.page, { query }, { signal }),
  );
  const list = { ...status, rows: answer?.list ?? [], total: answer?.total ?? 0 };
  const kinds = useRegistry()
    .editables.map(({ collection }) => collection)
    .filter(({ goesToBin, api }) => goesToBin && can(api.remove.access))
    .map(({ resource }) => ({ value: resource, label: listNameOf(resource) }));

  const columns: Column<Binned>[] = [
    {
      id: 'name',
      header: t('name'),
      sortable: true,
      cell: ({ name, code }) => (
        <>
          <chakra.p fontWeight="medium" overflowWrap="anywhere">
            {name}
          </chakra.p>
          <Muted>{code}</Muted>
        </>
      ),
    },
    { id: 'resource', header: t('kind'), cell: ({ resource }) => listNameOf(resource) },
    { id: 'deletedBy', header: t('deletedBy'), cell: ({ deletedBy }) => deletedBy },
    {
      id: 'deleteTime',
      header: t('deleteTime'),
      sortable: true,
      cell: ({ deleteTime }) => <Fact>{format.dateTime(deleteTime)}</Fact>,
    },
    {
      id: 'keptUntil',
      header: t('keptUntil'),
      optional: 'if narrow',
      cell: ({ keptUntil }) => <Fact>{format.dateTime(keptUntil)}</Fact>,
    },
  ];

  return (
    <ListPage
      messages={messages}
      subtitle={t('subtitle', { days: limits.binDays })}
      list={list}
      filters={filters}
      narrowing={
        <ChoiceFilter
          label={t('kind')}
          options={kinds}
          value={filters.values.resource}
          onChange={(resource) => filters.set({ resource })}
        />
      }
      columns={columns}
      card={(binned) => ({
        title: binned.name,
        subtitle: [listNameOf(binned.resource), binned.code].join(' · '),
        footer: [binned.deletedBy, format.dateTime(binned.deleteTime)].filter(Boolean).join(' · '),
      })}
      menu={(binned) => <RestoreButton binned={binned} />}
    >
      <Pager list={list} filters={filters} />
    </ListPage>
  );
}
