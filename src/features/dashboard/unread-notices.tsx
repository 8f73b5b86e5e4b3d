import { Box, chakra } from '@chakra-ui/react';
import { CheckCheck } from 'lucide-react';
import type { MyNotice } from '#contract/notices';
import { linkToNotice } from '@/features/notices/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { TermTag } from '@/manage/term-tag';
import type { List } from '@/manage/use-list';
import { useDictionary } from '@/sync/options/use-dictionary';
import { addressOf, hrefOf } from '@/ui/address';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { Empty, Entry, Missing, Panel, PanelLink } from './panel';

function Notice({ notice }: { notice: MyNotice }) {
  const format = useFormat();
  const type = useDictionary('notice_type').find(notice.type);
  return (
    <Entry href={hrefOf(linkToNotice(notice))}>
      <Box flex="1" minW="0">
        <chakra.p fontWeight="medium" overflowWrap="anywhere">
          {notice.title}
        </chakra.p>
        <Muted>{[notice.publisherName, format.date(notice.publishTime)].filter(Boolean).join(' · ')}</Muted>
      </Box>
      {type && <TermTag term={type} />}
    </Entry>
  );
}

export function UnreadNotices({ unread }: { unread: List<MyNotice> }) {
  const t = useText(messages);
  const { state, rows, retry } = unread;

  function content() {
    if (state !== 'ready') return <Missing trouble={state === 'loading' ? undefined : state} retry={retry} />;
    if (unread.total === 0) return <Empty icon={CheckCheck} text={t('allRead')} />;
    return (
      <ul>
        {rows.map((notice) => (
          <li key={notice.id}>
            <Notice notice={notice} />
          </li>
        ))}
      </ul>
    );
  }
  return (
    <Panel
      title={t('unread')}
      controls={<PanelLink to={addressOf('/my-notice')}>{t('allNotices')}</PanelLink>}
    >
      {content()}
    </Panel>
  );
}
