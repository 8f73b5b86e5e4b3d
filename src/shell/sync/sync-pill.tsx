import { chakra } from '@chakra-ui/react';
import {
  CircleAlert,
  Cloud,
  CloudAlert,
  CloudCheck,
  CloudDownload,
  CloudOff,
  Hourglass,
  type LucideIcon,
  RefreshCw,
  UsersRound,
} from 'lucide-react';
import { useEffect } from 'react';
import { useText } from '@/i18n/messages';
import { useIsPhone } from '@/preferences/screen';
import type { SyncKind } from '@/sync/status/sync-kind';
import { setSyncPanelOpen, useSyncPanelOpen } from '@/sync/status/sync-panel-state';
import { useSyncStatus } from '@/sync/status/sync-status';
import { useRestored } from '@/ui/kept-state';
import { onDemand } from '@/ui/on-demand';
import { Tag, type Tone } from '@/ui/tag';
import { headerMessages } from './header-messages';
import { warnOnceInSafari } from './safari-warning';

const SyncPanel = onDemand(async () => (await import('./sync-panel')).SyncPanel);

const looks: Record<SyncKind, { tone: Tone; Icon: LucideIcon }> = {
  needsYou: { tone: 'danger', Icon: CircleAlert },
  offline: { tone: 'warning', Icon: CloudOff },
  stalled: { tone: 'warning', Icon: CircleAlert },
  busy: { tone: 'info', Icon: Hourglass },
  syncing: { tone: 'info', Icon: RefreshCw },
  behind: { tone: 'warning', Icon: CircleAlert },
  preparing: { tone: 'info', Icon: CloudDownload },
  tooLarge: { tone: 'warning', Icon: CloudAlert },
  othersUnsent: { tone: 'info', Icon: UsersRound },
  synced: { tone: 'success', Icon: CloudCheck },
  online: { tone: 'success', Icon: Cloud },
};

export function SyncPill() {
  const t = useText(headerMessages);
  const { kind, label, brief, unsent } = useSyncStatus();
  const holdsUnsent = kind === 'offline' && unsent > 0;
  useEffect(() => {
    if (holdsUnsent) warnOnceInSafari();
  }, [holdsUnsent]);
  const phone = useIsPhone();
  const open = useSyncPanelOpen();
  const heldForm = useRestored<true>('sync panel');
  useEffect(() => {
    if (heldForm) setSyncPanelOpen(true);
    // The next user to sign in must not find it open.
    return () => setSyncPanelOpen(false);
  }, [heldForm]);
  const { tone, Icon } = looks[kind];
  return (
    <>
      <chakra.button
        type="button"
        h="control"
        flexShrink="0"
        borderRadius="full"
        cursor="pointer"
        css={{ '& > span': { gap: '1.5', px: '2.5', py: '1' }, '& svg': { boxSize: '3.5' } }}
        aria-haspopup="dialog"
        aria-label={t('pill', { state: label })}
        onClick={() => setSyncPanelOpen(true)}
      >
        <Tag tone={tone}>
          <Icon />
          {phone ? brief : label}
        </Tag>
      </chakra.button>
      {/* Only what a user must not miss is read out; every list that is shown syncs for a moment. */}
      <chakra.span srOnly aria-live="polite">
        {(kind === 'offline' || kind === 'needsYou') && t('pill', { state: label })}
      </chakra.span>
      {open && <SyncPanel onClose={() => setSyncPanelOpen(false)} />}
    </>
  );
}
