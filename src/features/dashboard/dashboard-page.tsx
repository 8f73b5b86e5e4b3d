import { chakra, Flex, Grid } from '@chakra-ui/react';
import { ArrowRight, CloudUpload, type LucideIcon, Radio } from 'lucide-react';
import { isExternal } from '#contract/menus';
import { flatten } from '#contract/tree';
import { serverHas } from '@/api/features';
import { useFormat } from '@/i18n/format';
import { defineMessages, useLanguage, useText } from '@/i18n/messages';
import { usePresence } from '@/session/live';
import { homePath, isDirectory, titleOf, usePageTree } from '@/session/pages';
import { useMe } from '@/session/session';
import { useSyncStatus } from '@/session/sync-status';
import { Page } from '@/ui/page';
import { stringifySearch } from '@/ui/tab';
import { Card, Muted } from '@/ui/text';
import { useNow } from '@/ui/use-now';

const messages = defineMessages('dashboard', {
  morning: ['Good morning, {{name}}', '上午好，{{name}}'],
  afternoon: ['Good afternoon, {{name}}', '下午好，{{name}}'],
  evening: ['Good evening, {{name}}', '晚上好，{{name}}'],
  online: ['People online', '在线用户'],
  live: ['Live', '实时'],
  connecting: ['Connecting', '连接中'],
  disconnected: ['Not connected', '未连接'],
  unsent: ['Unsent changes', '待同步'],
  pages: ['Your pages', '你的页面'],
});

function Figure({
  icon: Icon,
  label,
  value,
  note,
}: {
  icon: LucideIcon;
  label: string;
  value: number | null;
  note: string;
}) {
  const { number } = useFormat();
  return (
    <Card as="section" aria-label={label}>
      <Flex justify="space-between" align="center" color="fg.muted">
        <h2>{label}</h2>
        <Icon />
      </Flex>
      <chakra.p fontSize="2xl" fontWeight="semibold">
        {value === null ? '–' : number(value)}
      </chakra.p>
      <Muted>{note}</Muted>
    </Card>
  );
}

const columns = { base: 'repeat(2, minmax(0, 1fr))', xl: 'repeat(4, minmax(0, 1fr))' };

function Shortcuts() {
  const t = useText(messages);
  const language = useLanguage();
  const pages = flatten(usePageTree()).filter(
    (page) =>
      page.path !== homePath &&
      !isDirectory(page) &&
      !isExternal(page.path) &&
      ![...page.trail, page].some(({ meta }) => meta.hidden),
  );
  if (pages.length === 0) return null;
  return (
    <section>
      <Muted as="h2" my="2">
        {t('pages')}
      </Muted>
      <Grid templateColumns={columns} gap="3">
        {pages.map((page) => (
          <Card
            key={page.path}
            asChild
            display="flex"
            alignItems="center"
            justifyContent="space-between"
            gap="2"
            fontWeight="medium"
            _hover={{ bg: 'bg.subtle' }}
          >
            <a href={`#${page.path}${stringifySearch(page.meta.params ?? {})}`}>
              <chakra.span truncate>{titleOf(page, language)}</chakra.span>
              <ArrowRight />
            </a>
          </Card>
        ))}
      </Grid>
    </section>
  );
}

export function DashboardPage() {
  const t = useText(messages);
  const format = useFormat();
  const now = useNow();
  const { nickname } = useMe();
  const { state, onlineCount } = usePresence();
  const sync = useSyncStatus();

  const hour = new Date(now).getHours();
  const greeting = hour < 5 || hour >= 18 ? 'evening' : hour < 12 ? 'morning' : 'afternoon';
  // A socket can stay open for some seconds after the network has gone, and its count is then no longer live.
  const link = sync.offlineSince === null ? state : 'stopped';
  const note = link === 'connected' ? 'live' : link === 'connecting' ? 'connecting' : 'disconnected';

  return (
    <Page title={t(greeting, { name: nickname })} subtitle={format.longDate(now)}>
      <Grid templateColumns={columns} gap="3">
        <Figure
          icon={Radio}
          label={t('online')}
          value={note === 'live' ? onlineCount : null}
          note={t(note)}
        />
        {serverHas('queued-writes') && (
          <Figure icon={CloudUpload} label={t('unsent')} value={sync.unsent} note={sync.label} />
        )}
      </Grid>
      <Shortcuts />
    </Page>
  );
}
