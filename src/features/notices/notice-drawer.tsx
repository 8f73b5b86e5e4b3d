import { Drawer as ChakraDrawer, Flex } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { type MyNotice, myNoticeApi } from '#contract/notices';
import { LoadError } from '@/actions/load-error';
import { call } from '@/api/client';
import { useFormat } from '@/i18n/format';
import { storedQuery } from '@/sync/queries';
import { Drawer } from '@/ui/drawer';
import { Skeleton } from '@/ui/placeholder';
import { Muted } from '@/ui/text';
import { useIsVisible } from '@/ui/use-is-visible';
import { reloadMyNotices } from './mark-read';
import { NoticeTags } from './notice-tags';
import { RichText } from './rich-text';

/** Another vendor's rows come without their text. Asking for it also marks the notice read. */
function FetchedText({ id }: { id: string }) {
  const detail = useQuery({
    ...storedQuery(['notices', 'page', id], async (signal) => {
      const { content } = await call(myNoticeApi.detail, { params: { id } }, { signal });
      void reloadMyNotices();
      return content;
    }),
    enabled: useIsVisible(),
  });
  if (detail.data) return <RichText html={detail.data.data} />;
  if (!detail.error) return <Skeleton rows={3} />;
  return <LoadError error={detail.error} retry={detail.refetch} />;
}

interface Props {
  notice: Omit<MyNotice, 'isRead'>;
}

export const noticeWidth = '42rem';

export function NoticeHeading({ notice }: Props) {
  const format = useFormat();
  return (
    <Flex align="center" wrap="wrap" gap="2">
      <NoticeTags notice={notice} />
      <Muted>{[notice.publisherName, format.dateTime(notice.publishTime)].filter(Boolean).join(' · ')}</Muted>
    </Flex>
  );
}

export const NoticeText = ({ notice }: Props) =>
  notice.content ? <RichText html={notice.content} /> : <FetchedText id={notice.id} />;

export const NoticeDrawer = ({ notice, onClose }: Props & { onClose: () => void }) => (
  <Drawer title={notice.title} width={noticeWidth} onClose={onClose}>
    <ChakraDrawer.Body tabIndex={0}>
      <NoticeHeading notice={notice} />
      <NoticeText notice={notice} />
    </ChakraDrawer.Body>
  </Drawer>
);
