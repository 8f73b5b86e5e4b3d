import { Flex, Grid, Stack } from '@chakra-ui/react';
import { logApi } from '#contract/logs';
import { useUnreadNotices } from '@/features/notices/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { Contained } from '@/ui/contained';
import { Page } from '@/ui/page';
import { useNow } from '@/ui/use-now';
import { Figures } from './figures';
import { greetings, partOfDay } from './greeting';
import { HighNotices } from './high-notices';
import { messages } from './messages';
import { useTrend, useVisitStats } from './reads';
import { RecentActivity } from './recent-activity';
import { SetUp, useSetUpSteps } from './set-up';
import { Shortcuts } from './shortcuts';
import { TrendPanel } from './trend-panel';
import { UnreadNotices } from './unread-notices';
import { WorkFirst } from './work-first';

export function DashboardPage() {
  const t = useText(messages);
  const greet = useText(greetings);
  const format = useFormat();
  const now = useNow();
  const { nickname } = useMe();
  const unread = useUnreadNotices();
  const stats = useVisitStats();
  const trend = useTrend(now);
  const hasRecent = useCan()(logApi.recent);

  const setUp = useSetUpSteps(trend, stats);
  const subtitle = [format.longDate(now), unread.total > 0 && t('unreadCount', { count: unread.total })];
  const notices = !unread.isUnserved && (
    <Contained>
      <UnreadNotices unread={unread} />
    </Contained>
  );
  const chart = trend.read?.data !== null && (
    <Contained>
      {setUp.length > 0 ? <SetUp steps={setUp} /> : <TrendPanel trend={trend} stats={stats} />}
    </Contained>
  );

  return (
    <Page title={greet(partOfDay(now), { name: nickname })} subtitle={subtitle.filter(Boolean).join(' · ')}>
      <Stack gap="3">
        <Contained>
          <HighNotices />
        </Contained>
        <WorkFirst>
          <Contained>
            <Figures stats={stats} now={now} />
          </Contained>
          {hasRecent ? (
            <Flex direction={{ base: 'column', xl: 'row' }} gap="3">
              <Stack gap="3" flex={{ xl: '2' }} minW="0">
                {chart}
                {notices}
              </Stack>
              <Stack flex={{ xl: '1' }} minW="0">
                <Contained>
                  <RecentActivity now={now} />
                </Contained>
              </Stack>
            </Flex>
          ) : (
            <Grid
              templateColumns={{ base: 'minmax(0, 1fr)', xl: 'repeat(auto-fit, minmax(35%, 1fr))' }}
              gap="3"
            >
              {notices}
              {chart}
            </Grid>
          )}
          <Contained>
            <Shortcuts />
          </Contained>
        </WorkFirst>
      </Stack>
    </Page>
  );
}
