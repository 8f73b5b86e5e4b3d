import { Button } from '@chakra-ui/react';
import { CheckCheck } from 'lucide-react';
import { useMemo } from 'react';
import type { MyNotice, MyNoticeQuery } from '#contract/notices';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import { ChoiceFilter } from '@/manage/filters';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { pagedQuery, statusOf } from '@/manage/use-list';
import { useFilters } from '@/manage/view';
import { Tag } from '@/ui/tag';
import { ackMessages } from './acknowledge';
import { myMessages } from './collection-messages';
import { useMarkAllRead } from './mark-read';
import { messages } from './messages';
import { NoticeTags, TitleButton, useNoticeColumns } from './notice-tags';
import { OpenedNotice } from './opened-notice';
import { PushOffer } from './push-offer';
import { myNoticesView, useMyNotices, useUnreadNotices } from './queries';

export function MyNoticesPage() {
  const t = useText(myMessages);
  const format = useFormat();
  const filters = useFilters(myNoticesView, ['open']);
  const { values } = filters;
  const query = useMemo(
    (): MyNoticeQuery => ({
      ...pagedQuery(values),
      isRead: statusOf(values.isRead),
      awaitsAck: statusOf(values.awaitsAck),
    }),
    [values],
  );
  const list = useMyNotices(query);
  const unread = useUnreadNotices();
  const markAll = useMarkAllRead();
  const open = (notice?: MyNotice) => filters.set({ open: notice?.id, page: values.page });

  const title = (notice: MyNotice) => (
    <TitleButton fontWeight={notice.isRead ? 'normal' : 'semibold'} onClick={() => open(notice)}>
      {notice.title}
    </TitleButton>
  );
  function state({ isRead, requiresAck, isAcknowledged }: MyNotice) {
    if (requiresAck)
      return (
        <Tag tone={isAcknowledged ? 'success' : 'danger'}>
          {ackMessages.t(isAcknowledged ? 'acknowledged' : 'waiting')}
        </Tag>
      );
    return <Tag tone={isRead ? 'info' : 'primary'}>{t(isRead ? 'read' : 'unread')}</Tag>;
  }
  const { type, level, publisher, published } = useNoticeColumns();
  const columns: Column<MyNotice>[] = [
    { id: 'title', header: messages.t('title'), sortable: true, cell: title },
    { id: 'isRead', header: t('isRead'), sortable: true, cell: state },
    type,
    level,
    publisher,
    published,
  ];

  return (
    <ListPage
      messages={myMessages}
      list={list}
      filters={filters}
      narrowing={
        <ChoiceFilter
          label={t('isRead')}
          options={[
            { value: '0', label: t('unread') },
            { value: '1', label: t('read') },
            ...(filters.offers('awaitsAck')
              ? [{ value: 'waiting', label: ackMessages.t('waiting') } as const]
              : []),
          ]}
          value={values.awaitsAck ? 'waiting' : values.isRead}
          onChange={(state) =>
            filters.set(
              state === 'waiting'
                ? { isRead: undefined, awaitsAck: '1' }
                : { isRead: state, awaitsAck: undefined },
            )
          }
        />
      }
      actions={
        unread.total > 0 && (
          <Button {...markAll}>
            <CheckCheck />
            {t('markAll')}
          </Button>
        )
      }
      aboveRows={<PushOffer />}
      columns={columns}
      card={(notice) => ({
        title: title(notice),
        subtitle: [notice.publisherName, format.dateTime(notice.publishTime)].join(' · '),
        footer: (
          <>
            {state(notice)}
            <NoticeTags notice={notice} />
          </>
        ),
      })}
    >
      <Pager list={list} filters={filters} />
      {values.open && (
        <OpenedNotice
          key={values.open}
          id={values.open}
          shown={[...unread.rows, ...list.rows]}
          onClose={() => open()}
        />
      )}
    </ListPage>
  );
}
