import { chakra, IconButton } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { logApi, type LogEntry, type LogQuery } from '#contract/logs';
import { call, client } from '@/api/client';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import { ExportButton, exportQuery } from '@/manage/export-button';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { dayQuery, pagedQuery, useListSource } from '@/manage/use-list';
import { useFilters } from '@/manage/view';
import { useCan } from '@/session/can';
import { Tag } from '@/ui/tag';
import { Fact, Muted } from '@/ui/text';
import { browserOf, LogDetails, operatorOf, repeatsOf } from './log-details';
import { LogFilters } from './log-filters';
import { messages } from './messages';
import { logsView } from './queries';

export function LogsPage() {
  const t = useText(messages);
  const can = useCan();
  const format = useFormat();
  const language = useLanguage();
  const filters = useFilters(logsView);
  const [opened, setOpened] = useState<LogEntry | null>(null);

  const { operator, module, outcome, recordId } = filters.values;
  const query: LogQuery = {
    ...pagedQuery(filters.values),
    ...dayQuery(filters.values),
    operator,
    module,
    outcome,
    recordId,
  };
  // The log has no snapshot, and the server words its entries.
  const { answer, status } = useListSource<LogEntry>('logs', { ...query, language }, (signal) =>
    call(logApi.page, { query }, { signal }),
  );
  const list = { ...status, rows: answer?.list ?? [], total: answer?.total ?? 0 };

  const result = ({ outcome }: LogEntry) =>
    outcome && <Tag tone={outcome === 'success' ? 'success' : 'danger'}>{t(outcome)}</Tag>;
  const note = (entry: LogEntry) =>
    [
      entry.reason,
      repeatsOf(entry, format),
      entry.carried && t('carriedFrom', { device: entry.device ?? '' }),
      entry.madeAt && t('madeOffline', { time: format.instant(entry.madeAt) }),
    ]
      .filter(Boolean)
      .join(' · ');

  const columns: Column<LogEntry>[] = [
    {
      id: 'content',
      header: t('content'),
      cell: (entry) => (
        <>
          <chakra.p fontWeight="medium" overflowWrap="anywhere">
            {entry.content}
          </chakra.p>
          <Muted>{note(entry)}</Muted>
        </>
      ),
    },
    { id: 'outcome', header: t('outcome'), feature: 'audit-log', cell: result },
    { id: 'operator', header: t('operator'), sortable: true, cell: operatorOf },
    {
      id: 'module',
      header: t('module'),
      sortable: true,
      optional: 'if narrow',
      cell: (entry) => entry.module,
    },
    {
      id: 'createTime',
      header: t('createTime'),
      sortable: true,
      cell: (entry) => <Fact>{format.instant(entry.createTime)}</Fact>,
    },
    {
      id: 'ip',
      header: t('ip'),
      sortable: true,
      optional: 'if narrow',
      cell: (entry) => <Fact>{entry.ip}</Fact>,
    },
    // Only some other servers look an address up.
    {
      id: 'region',
      header: t('region'),
      absent: list.rows.every(({ region }) => region === undefined),
      cell: (entry) => entry.region,
    },
    { id: 'device', header: t('device'), optional: true, feature: 'devices', cell: (entry) => entry.device },
    { id: 'browser', header: t('browser'), optional: true, cell: browserOf },
    {
      id: 'executionTime',
      header: t('executionTime'),
      sortable: true,
      optional: true,
      cell: (entry) => <Fact>{t('milliseconds', { ms: entry.executionTime })}</Fact>,
    },
  ];

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      narrowing={<LogFilters filters={filters} />}
      actions={
        can(logApi.export) && (
          <ExportButton
            fetch={(format, options) =>
              client.download(logApi.export, { query: exportQuery(query, format) }, options)
            }
          />
        )
      }
      columns={columns}
      card={(entry) => ({
        title: entry.content,
        subtitle: [operatorOf(entry), note(entry)].filter(Boolean).join(' · '),
        footer: (
          <>
            {result(entry)}
            {format.instant(entry.createTime)}
          </>
        ),
      })}
      menu={(entry) => (
        <IconButton
          variant="ghost"
          aria-label={t('details', { content: entry.content })}
          onClick={() => setOpened(entry)}
        >
          <ChevronRight />
        </IconButton>
      )}
    >
      <Pager list={list} filters={filters} />
      {opened && <LogDetails entry={opened} onClose={() => setOpened(null)} />}
    </ListPage>
  );
}
