import { Box, chakra } from '@chakra-ui/react';
import { History } from 'lucide-react';
import { logsView } from '@/features/logs/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useLinkTo } from '@/manage/view';
import { hrefOf } from '@/ui/address';
import { Avatar } from '@/ui/avatar';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { Empty, Entry, Missing, Panel, PanelLink } from './panel';
import { useRecentChanges } from './reads';

export function RecentActivity({ now }: { now: number }) {
  const t = useText(messages);
  const format = useFormat();
  const linkToLog = useLinkTo(logsView);
  const recent = useRecentChanges();
  const changes = recent.read?.data;

  function content() {
    if (!changes) return <Missing {...recent} />;
    if (changes.length === 0) return <Empty icon={History} text={t('noChanges')} />;
    return (
      <ul>
        {changes.map(({ id, content: deed, operator, createTime, recordId }) => (
          <li key={id}>
            <Entry href={linkToLog && hrefOf(linkToLog(recordId ? { recordId } : { module: 'users' }))}>
              <Avatar name={operator} />
              <Box minW="0">
                <chakra.p lineClamp="2" overflowWrap="anywhere">
                  {deed}
                </chakra.p>
                <Muted>
                  {operator} ·{' '}
                  <time dateTime={createTime} title={format.dateTime(createTime)}>
                    {format.ago(Date.parse(createTime), now) ?? t('justNow')}
                  </time>
                </Muted>
              </Box>
            </Entry>
          </li>
        ))}
      </ul>
    );
  }
  return (
    <Panel
      grows
      title={t('recent')}
      asOf={recent.trouble && recent.read?.at}
      controls={
        linkToLog && (
          <PanelLink afresh to={linkToLog({})}>
            {t('wholeLog')}
          </PanelLink>
        )
      }
    >
      {content()}
    </Panel>
  );
}
