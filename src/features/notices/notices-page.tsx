import { chakra, Flex } from '@chakra-ui/react';
import { Send, TriangleAlert, Undo2, UsersRound } from 'lucide-react';
import { useMemo, useState } from 'react';
import {
  type Notice,
  noticeApi,
  type NoticeQuery,
  type PublishState,
  publishStates,
} from '#contract/notices';
import { showError } from '@/actions/error-text';
import { call } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import { ChoiceFilter, DayRangeFilter } from '@/manage/filters';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { dayQuery, pagedQuery, usePagedList } from '@/manage/use-list';
import { useRecords } from '@/manage/use-records';
import { useFilters } from '@/manage/view';
import type { Marked } from '@/offline/overlay';
import { useIsOffline } from '@/offline/react';
import { Can } from '@/session/can';
import { useDictionary } from '@/sync/options/use-dictionary';
import { MenuItem } from '@/ui/menu';
import { Tag } from '@/ui/tag';
import { Fact } from '@/ui/text';
import { noticeListing } from './listing';
import { messages } from './messages';
import { NoticeDrawer } from './notice-drawer';
import { NoticeForm } from './notice-form';
import { NoticeTags, TitleButton, useNoticeColumns } from './notice-tags';
import { confirmAndRun, useAudience } from './publishing';
import { notices, noticesView } from './queries';
import { ReadersDrawer } from './readers/readers-drawer';

const { draft, published, revoked } = publishStates;
const tones = { [draft]: 'info', [published]: 'success', [revoked]: 'warning' } as const;

/** A published notice shows as its readers have it. An edit that came too late is in the sync panel. */
const asPublished = (rows: readonly Marked<Notice>[]) =>
  rows.map((row) => (row.saved?.publishStatus === published ? { ...row, ...row.saved } : row));

export function NoticesPage() {
  const t = useText(messages);
  const format = useFormat();
  const offline = useIsOffline();
  const filters = useFilters(noticesView);
  const { values } = filters;
  const query = useMemo((): NoticeQuery => {
    const { createTime: publishTime, tz } = dayQuery(values);
    const publishStatus = values.publishStatus && (Number(values.publishStatus) as PublishState);
    return { ...pagedQuery(values), title: values.keywords, publishStatus, publishTime, tz };
  }, [values]);
  const list = usePagedList({
    resource: 'notices',
    query,
    listing: noticeListing,
    derive: asPublished,
    fetch: (signal) => call(noticeApi.page, { query }, { signal }),
  });
  const records = useRecords(notices, list.rows, {
    context: { publishStatus: draft },
    protects: (_, notice) => notice.publishStatus === published && t('revokeFirst'),
  });
  const audience = useAudience();
  const { audienceOf } = audience;
  const [viewing, setViewing] = useState<Notice | null>(null);
  const [readersOf, setReadersOf] = useState<Notice | null>(null);
  const [firstType] = useDictionary('notice_type').labels;
  const [firstLevel] = useDictionary('notice_level').labels;

  const title = (notice: Notice) => (
    <Flex align="center" gap="1.5" minW={{ sm: '12rem', xl: '15rem' }}>
      <TitleButton fontWeight="medium" onClick={() => setViewing(notice)}>
        {notice.title}
      </TitleButton>
      {notice.requiresAck === 1 && (
        <chakra.span role="img" aria-label={t('requiresAck')} title={t('requiresAck')} color="danger.fg">
          <TriangleAlert />
        </chakra.span>
      )}
    </Flex>
  );
  const state = ({ publishStatus }: Notice) => (
    <Tag tone={tones[publishStatus]}>{t(`state ${publishStatus}`)}</Tag>
  );
  const shared = useNoticeColumns();
  const columns: Column<Notice>[] = [
    { id: 'title', header: t('title'), sortable: true, cell: title },
    { id: 'publishStatus', header: t('publishStatus'), sortable: true, cell: state },
    shared.type,
    shared.level,
    { id: 'targetType', header: t('targetType'), sortable: true, optional: 'if narrow', cell: audienceOf },
    { ...shared.publisher, optional: true },
    shared.published,
    {
      id: 'revokeTime',
      header: t('revokeTime'),
      optional: true,
      cell: (row) => <Fact>{format.dateTime(row.revokeTime)}</Fact>,
    },
    useCommonColumns().created,
  ];

  function menu(notice: Marked<Notice>) {
    const noConnection = offline && common.t('needsConnection');
    const action = notice.publishStatus === published ? 'revoke' : 'publish';
    return (
      <>
        <Can perm={noticeApi[action]}>
          <MenuItem
            icon={action === 'publish' ? Send : Undo2}
            label={t(action)}
            disabled={noConnection || (action === 'publish' && Boolean(notice.pending) && t('unsent'))}
            onSelect={() => void confirmAndRun(action, notice, audience).catch(showError)}
          />
        </Can>
        {action === 'revoke' && (
          <Can perm={noticeApi.readers}>
            <MenuItem
              icon={UsersRound}
              label={t('readers')}
              disabled={noConnection}
              onSelect={() => setReadersOf(notice)}
            />
          </Can>
        )}
      </>
    );
  }

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      narrowing={
        <>
          <ChoiceFilter
            label={t('publishStatus')}
            options={(['0', '1', '-1'] as const).map((value) => ({ value, label: t(`state ${value}`) }))}
            value={values.publishStatus}
            onChange={(publishStatus) => filters.set({ publishStatus })}
          />
          <DayRangeFilter filters={filters} label={t('publishTime')} />
        </>
      }
      records={records}
      preset={{ type: Number(firstType?.value ?? 1), level: firstLevel?.value ?? '' }}
      columns={columns}
      card={(notice) => ({
        title: title(notice),
        subtitle: (
          <>
            {audienceOf(notice)} {notice.publishTime && <Fact>· {format.dateTime(notice.publishTime)}</Fact>}
          </>
        ),
        footer: (
          <>
            {state(notice)}
            <NoticeTags notice={notice} />
          </>
        ),
      })}
      menu={menu}
    >
      <Pager list={list} filters={filters} />
      {records.draft && <NoticeForm draft={records.draft} onClose={records.closeForm} />}
      {viewing && <NoticeDrawer notice={viewing} onClose={() => setViewing(null)} />}
      {readersOf && <ReadersDrawer notice={readersOf} onClose={() => setReadersOf(null)} />}
    </ListPage>
  );
}
