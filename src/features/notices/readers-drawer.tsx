import { Box, Button, chakra, Drawer as ChakraDrawer, Flex, Stack } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { limits } from '#contract/limits';
import { type Notice, noticeApi } from '#contract/notices';
import { errorText } from '@/actions/error-text';
import { call } from '@/api/client';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { SearchInput } from '@/manage/filters';
import { useDepartments } from '@/sync/departments';
import { Avatar } from '@/ui/avatar';
import { Drawer } from '@/ui/drawer';
import { FormError } from '@/ui/field';
import { Skeleton } from '@/ui/placeholder';
import { Muted } from '@/ui/text';
import { messages } from './messages';

const atOnce = 50;
/** Reading is not pushed to others: with thousands of recipients, that would be thousands of pushes. */
const refreshMs = 10_000;

export function ReadersDrawer({ notice, onClose }: { notice: Notice; onClose: () => void }) {
  const t = useText(messages);
  const format = useFormat();
  const departments = useDepartments();
  const [query, setQuery] = useState({ isRead: 0, keywords: '', pageSize: atOnce });
  const narrow = (change: Partial<typeof query>) => setQuery({ ...query, pageSize: atOnce, ...change });
  const { data, error } = useQuery({
    queryKey: ['notices', 'readers', notice.id, query],
    queryFn: ({ signal }) => call(noticeApi.readers, { params: { id: notice.id }, query }, { signal }),
    placeholderData: keepPreviousData,
    refetchInterval: refreshMs,
  });

  const side = (isRead: number, label: string) => (
    <Button
      variant={query.isRead === isRead ? 'subtle' : 'outline'}
      aria-pressed={query.isRead === isRead}
      onClick={() => narrow({ isRead })}
    >
      {label}
    </Button>
  );

  return (
    <Drawer title={t('readersOf', { name: notice.title })} onClose={onClose}>
      <ChakraDrawer.Body>
        <Flex>
          <SearchInput
            label={t('findUser')}
            value={query.keywords}
            onChange={(keywords) => narrow({ keywords })}
          />
        </Flex>
        <FormError>{error && errorText(error)}</FormError>
        {!data && !error && <Skeleton />}
        {data && (
          <>
            <Muted>{t('sentTo', { count: data.read + data.unread })}</Muted>
            <Flex gap="2" wrap="wrap">
              {side(0, t('unreadCount', { count: data.unread }))}
              {side(1, t('readCount', { count: data.read }))}
            </Flex>
            {data.unlisted > 0 && <Muted>{t('beyondScope', { count: data.unlisted })}</Muted>}
            {data.total === 0 && data.unlisted === 0 && <Muted>{t('nobody')}</Muted>}
            <Stack as="ul" gap="3">
              {data.list.map((reader) => (
                <Flex as="li" key={reader.id} align="center" gap="2.5">
                  <Avatar name={reader.nickname} />
                  <Box flex="1" minW="0" lineHeight="1.3">
                    <chakra.p fontWeight="medium" overflowWrap="anywhere">
                      {reader.nickname}
                    </chakra.p>
                    <Muted>
                      {[reader.username, departments.nameOf(reader.deptId) ?? reader.deptName]
                        .filter(Boolean)
                        .join(' · ')}
                    </Muted>
                  </Box>
                  {reader.readTime && <Muted>{format.moment(Date.parse(reader.readTime))}</Muted>}
                </Flex>
              ))}
            </Stack>
            {data.total > query.pageSize &&
              (query.pageSize < limits.pageSize ? (
                <Button onClick={() => narrow({ pageSize: query.pageSize + atOnce })}>{t('more')}</Button>
              ) : (
                <Muted>{t('narrow')}</Muted>
              ))}
          </>
        )}
      </ChakraDrawer.Body>
    </Drawer>
  );
}
