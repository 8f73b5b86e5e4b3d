import { Box, Button, chakra, Drawer as ChakraDrawer, Flex, Stack } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { limits } from '#contract/limits';
import type { Reader } from '#contract/notice-readers';
import { type Notice, noticeApi } from '#contract/notices';
import { errorText } from '@/actions/error-text';
import { call, client } from '@/api/client';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { ExportButton, exportQuery } from '@/manage/export-button';
import { SearchInput } from '@/manage/filters';
import { Can } from '@/session/can';
import { useDepartments } from '@/sync/options/departments';
import { Avatar } from '@/ui/avatar';
import { Drawer } from '@/ui/drawer';
import { FormError } from '@/ui/field';
import { Skeleton } from '@/ui/placeholder';
import { Tag } from '@/ui/tag';
import { Muted } from '@/ui/text';
import { DepartmentTable } from './department-table';
import { readerMessages } from './messages';
import { RemindButton } from './remind-button';
import { outstandingIn, stageOf, stagesOf, type State, states } from './states';

const atOnce = 50;
/** Reading is not pushed to others: with thousands of recipients, that would be thousands of pushes. */
const refreshMs = 10_000;

const tones = {
  unopened: 'info',
  onlyOpened: 'warning',
  opened: 'success',
  acknowledged: 'success',
} as const;

function ReaderRow({ reader, notice }: { reader: Reader; notice: Notice }) {
  const t = useText(readerMessages);
  const format = useFormat();
  const department = useDepartments().nameOf(reader.deptId) ?? reader.deptName;
  const stage = stageOf(reader, notice);
  const time = reader.ackTime ?? reader.readTime;
  return (
    <Flex as="li" align="center" gap="2.5">
      <Avatar name={reader.nickname} />
      <Box flex="1" minW="0" lineHeight="1.3" overflowWrap="anywhere">
        <chakra.p fontWeight="medium">{reader.nickname}</chakra.p>
        <Muted>{[reader.username, department].filter(Boolean).join(' · ')}</Muted>
      </Box>
      <Stack align="end" gap="0.5" maxW="40%" textAlign="end">
        <Tag tone={tones[stage]}>{t(stage)}</Tag>
        {time && <Muted fontSize="xs">{format.moment(Date.parse(time))}</Muted>}
      </Stack>
    </Flex>
  );
}

interface View {
  state: State;
  keywords: string;
  deptId?: string | undefined;
  pageSize: number;
}

export function ReadersDrawer({ notice, onClose }: { notice: Notice; onClose: () => void }) {
  const t = useText(readerMessages);
  const [view, setView] = useState<View>({ state: outstandingIn(notice), keywords: '', pageSize: atOnce });
  const narrow = (change: Partial<View>) => setView({ ...view, pageSize: atOnce, ...change });
  const { state: chosenState, ...narrowing } = view;
  const query = { ...narrowing, ...states[chosenState].filters };
  const params = { id: notice.id };
  const { data, error, refetch } = useQuery({
    queryKey: ['notices', 'readers', notice.id, query],
    queryFn: ({ signal }) => call(noticeApi.readers, { params, query }, { signal }),
    placeholderData: keepPreviousData,
    refetchInterval: refreshMs,
  });

  const overall = data && { ...data, total: data.read + data.unread };
  // The server of release 2.0.0 sends no totals.
  const departments = data?.departments ?? [];
  const totals = departments.find(({ deptId }) => deptId === view.deptId) ?? overall;
  const offered = new Set<State>([outstandingIn(notice), ...stagesOf(notice), 'all']);

  const frame = { title: t('title', { name: notice.title }), width: '40rem', onClose };

  // Counts of nought would read as if nobody were left to acknowledge it.
  if (overall?.total === 0) {
    return (
      <Drawer {...frame}>
        <ChakraDrawer.Body>
          <Muted role="status">{t('withdrawn')}</Muted>
        </ChakraDrawer.Body>
      </Drawer>
    );
  }

  return (
    <Drawer {...frame}>
      <ChakraDrawer.Body>
        <FormError>{error && errorText(error)}</FormError>
        {!data && !error && <Skeleton />}
        {overall && <Muted>{t('sentTo', { count: overall.total })}</Muted>}
        {departments.length > 0 && (
          <DepartmentTable
            notice={notice}
            departments={departments}
            chosen={view.deptId}
            onChoose={(deptId) => narrow({ deptId })}
          />
        )}
        {data && totals && (
          <>
            <Flex gap="2" wrap="wrap">
              {[...offered].map((state) => (
                <Button
                  key={state}
                  variant={state === chosenState ? 'subtle' : 'outline'}
                  aria-pressed={state === chosenState}
                  onClick={() => narrow({ state })}
                >
                  {t('counted', { label: t(state), count: states[state].countIn(totals) })}
                </Button>
              ))}
            </Flex>
            <Flex>
              <SearchInput
                label={t('find')}
                value={view.keywords}
                onChange={(keywords) => narrow({ keywords })}
              />
            </Flex>
            {data.unlisted > 0 && <Muted>{t('beyondScope', { count: data.unlisted })}</Muted>}
            {data.total === 0 && data.unlisted === 0 && <Muted>{t('nobody')}</Muted>}
            <Stack as="ul" aria-label={t('people')} gap="3">
              {data.list.map((reader) => (
                <ReaderRow key={reader.id} reader={reader} notice={notice} />
              ))}
            </Stack>
            {data.total > view.pageSize &&
              (view.pageSize < limits.pageSize ? (
                <Button onClick={() => narrow({ pageSize: view.pageSize + atOnce })}>{t('more')}</Button>
              ) : (
                <Muted>{t('narrow')}</Muted>
              ))}
          </>
        )}
      </ChakraDrawer.Body>
      <Can perm={noticeApi.exportReaders}>
        <ChakraDrawer.Footer flexWrap="wrap" alignItems="center">
          <ExportButton
            fetch={(format, options) =>
              client.download(noticeApi.exportReaders, { params, query: exportQuery(query, format) }, options)
            }
          />
          <Can perm={noticeApi.remind}>
            {data && (
              <RemindButton
                notice={notice}
                outstanding={data.outstanding}
                nextReminderTime={data.nextReminderTime}
                reload={refetch}
              />
            )}
          </Can>
        </ChakraDrawer.Footer>
      </Can>
    </Drawer>
  );
}
