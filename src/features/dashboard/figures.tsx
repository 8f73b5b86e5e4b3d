import { chakra, Flex, Grid } from '@chakra-ui/react';
import { Activity, CloudUpload, type LucideIcon, Radio, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { VisitStats } from '#contract/logs';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { usePresence } from '@/sync/refresh/live';
import { setSyncPanelOpen } from '@/sync/status/sync-panel-state';
import { useSyncStatus } from '@/sync/status/sync-status';
import { styled } from '@/ui/styled';
import { Card, Muted } from '@/ui/text';
import { dayOf } from './days';
import { messages } from './messages';
import type { Answer } from './use-answer';

interface FigureProps {
  icon: LucideIcon;
  label: string;
  value: number | null | undefined;
  /** Its note. */
  children: ReactNode;
}

function Figure({ icon: Icon, label, value, children }: FigureProps) {
  const { number } = useFormat();
  return (
    <Card as="section" aria-label={label} position="relative">
      <Flex justify="space-between" align="center" gap="1" color="fg.muted">
        <h2>{label}</h2>
        <Icon />
      </Flex>
      <chakra.p fontSize="2xl" fontWeight="semibold" letterSpacing="-0.02em">
        {typeof value === 'number' ? number(value) : '–'}
      </chakra.p>
      <Muted>{children}</Muted>
    </Card>
  );
}

const Dot = styled('span', {
  base: { display: 'inline-block', boxSize: '2', me: '1.5', borderRadius: 'full' },
});

function Online() {
  const t = useText(messages);
  const { state, onlineCount } = usePresence();
  // A socket can stay open for some seconds after the network has gone, and its count is then no longer live.
  const link = useSyncStatus().offlineSince === null ? state : 'stopped';
  const note = link === 'connected' ? 'live' : link === 'connecting' ? 'connecting' : 'disconnected';
  return (
    <Figure icon={Radio} label={t('online')} value={note === 'live' ? onlineCount : null}>
      <Dot bg={note === 'live' ? 'success.fg' : 'border.emphasized'} />
      {t(note)}
    </Figure>
  );
}

const measures = {
  visitors: { icon: Users, today: 'todayUvCount', yesterday: 'yesterdayUvCount', growth: 'uvGrowthRate' },
  actions: { icon: Activity, today: 'todayPvCount', yesterday: 'yesterdayPvCount', growth: 'pvGrowthRate' },
} as const;

interface Props {
  stats: Answer<VisitStats>;
  now: number;
}

function Today({ measure, stats: { read, trouble }, now }: Props & { measure: keyof typeof measures }) {
  const t = useText(messages);
  const format = useFormat();
  const { icon, today, yesterday, growth } = measures[measure];
  // What was stored on an earlier day must not pass for today's.
  const isOld = read && dayOf(read.at) < dayOf(now);

  function note() {
    if (!read?.data) return trouble ? t(trouble) : '\u00A0';
    if (trouble || isOld) return t('asOf', { time: format.moment(read.at) });
    if (read.data[yesterday] === 0) return t('noneYesterday');
    const percent = Math.round(read.data[growth] * 100);
    if (percent === 0) return t('level');
    return t('growth', { rate: `${percent > 0 ? '+' : '−'}${format.number(Math.abs(percent))}%` });
  }
  return (
    <Figure icon={icon} label={t(isOld ? measure : `${measure}Today`)} value={read?.data?.[today]}>
      {note()}
    </Figure>
  );
}

function Unsent() {
  const t = useText(messages);
  const { kind, label, unsent, ofOthers, queuesWrites } = useSyncStatus();
  if (!queuesWrites) return null;
  const color =
    kind === 'needsYou' ? 'danger.fg' : kind === 'offline' || kind === 'behind' ? 'warning.fg' : undefined;
  return (
    <Figure icon={CloudUpload} label={t('unsent')} value={unsent + ofOthers}>
      <chakra.button
        type="button"
        aria-haspopup="dialog"
        color={color}
        textAlign="start"
        cursor="pointer"
        _hover={{ textDecoration: 'underline' }}
        // The whole card is its target.
        _after={{ content: '""', position: 'absolute', inset: 0 }}
        onClick={() => setSyncPanelOpen(true)}
      >
        {label}
      </chakra.button>
    </Figure>
  );
}

export function Figures({ stats, now }: Props) {
  return (
    <Grid templateColumns={{ base: 'repeat(2, minmax(0, 1fr))', xl: 'repeat(4, minmax(0, 1fr))' }} gap="3">
      <Online />
      {stats.read?.data !== null && (
        <>
          <Today measure="visitors" stats={stats} now={now} />
          <Today measure="actions" stats={stats} now={now} />
        </>
      )}
      <Unsent />
    </Grid>
  );
}
