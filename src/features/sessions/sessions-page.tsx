import { Box, chakra, Flex, IconButton } from '@chakra-ui/react';
import { LogOut } from 'lucide-react';
import { type Session, sessionApi, type SessionQuery } from '#contract/sessions';
import { call } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { disabledBy } from '@/manage/table/row-controls';
import { pagedQuery, useListSource } from '@/manage/use-list';
import { useFilters } from '@/manage/view';
import { useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { UserAvatar } from '@/sync/images/user-avatar';
import { useDepartments } from '@/sync/options/departments';
import { Tag } from '@/ui/tag';
import { Fact, Muted } from '@/ui/text';
import { messages } from './messages';
import { confirmEnd, sessionsView, useSessionWords } from './queries';

function EndButton({ session }: { session: Session }) {
  const t = useText(messages);
  const { deviceName } = useSessionWords();
  const offline = useIsOffline();

  const name = session.nickname;
  return (
    <IconButton
      variant="ghost"
      aria-label={t('endNamed', { name, device: deviceName(session) })}
      title={t('end')}
      onClick={() => void confirmEnd(session, t('endTitle', { name }), t('end'))}
      {...disabledBy(session.stronger ? t('stronger') : offline && common.t('needsConnection'))}
    >
      <LogOut />
    </IconButton>
  );
}

export function SessionsPage() {
  const t = useText(messages);
  const format = useFormat();
  const { deviceName, thisDevice } = useSessionWords();
  const departments = useDepartments();
  const filters = useFilters(sessionsView);
  const { userId } = useMe();
  const mayEndAny = useCan()('sys:session:delete');
  const mayEnd = (session: Session) => !session.current && (mayEndAny || session.userId === userId);

  const query: SessionQuery = pagedQuery(filters.values);
  const { answer, status } = useListSource<Session>('sessions', query, (signal) =>
    call(sessionApi.page, { query }, { signal }),
  );
  const list = { ...status, rows: answer?.list ?? [], total: answer?.total ?? 0 };

  const mark = ({ current }: Session) => current && <Tag tone="primary">{thisDevice}</Tag>;
  const time = (id: 'createTime' | 'lastSeenAt'): Column<Session> => ({
    id,
    header: t(id),
    sortable: true,
    cell: (session) => <Fact>{format.dateTime(session[id])}</Fact>,
  });

  const columns: Column<Session>[] = [
    {
      id: 'nickname',
      header: t('user'),
      sortable: true,
      cell: (session) => (
        <Flex align="center" gap="2.5">
          <UserAvatar user={session} />
          <Box minW="6rem" lineHeight="1.3">
            <chakra.p fontWeight="medium" overflowWrap="anywhere">
              {session.nickname}
            </chakra.p>
            <Muted>{session.username}</Muted>
          </Box>
        </Flex>
      ),
    },
    {
      id: 'deptName',
      header: t('department'),
      sortable: true,
      cell: (session) => departments.nameOf(session.deptId) ?? session.deptName,
    },
    {
      id: 'device',
      header: t('device'),
      cell: (session) => (
        <>
          {deviceName(session)} {mark(session)}
        </>
      ),
    },
    { id: 'ip', header: t('ip'), optional: 'if narrow', cell: (session) => <Fact>{session.ip}</Fact> },
    { ...time('createTime'), optional: 'if narrow' },
    time('lastSeenAt'),
  ];

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      columns={columns}
      card={(session) => ({
        avatar: <UserAvatar user={session} />,
        title: session.nickname,
        subtitle: [session.username, deviceName(session), session.ip].join(' · '),
        footer: (
          <>
            {mark(session)}
            {t('lastSeenAt')} {format.dateTime(session.lastSeenAt)}
          </>
        ),
      })}
      menu={(session) => mayEnd(session) && <EndButton session={session} />}
    >
      <Pager list={list} filters={filters} />
    </ListPage>
  );
}
