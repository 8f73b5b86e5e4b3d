import { useStore } from 'zustand';
import { serverHas } from '@/api/features';
import { defineMessages, useText } from '@/i18n/messages';
import { backlog } from '@/offline/backlog';
import { useDevice, useInstallation, useOfflineSince } from '@/offline/react';
import { usePresence } from '../refresh/live';
import { usePolling } from '../refresh/polling';
import { countTooLarge, countUndecided, countUnsent, syncKind } from './sync-kind';

const messages = defineMessages('sync-status', {
  needsYou: [['1 needs you', '{{count}} need you'], '{{count}} 项待处理'],
  offline: ['Offline', '离线'],
  unsent: ['{{count}} unsent', '{{count}} 项未发送'],
  stalled: ['Server cannot save', '服务器无法保存'],
  busy: ['Server busy', '服务器繁忙'],
  syncing: ['Syncing', '同步中'],
  behind: ['Not up to date', '未能同步'],
  preparing: ['Preparing for offline', '正在准备离线数据'],
  preparingBrief: ['Preparing', '正在准备'],
  tooLarge: [['1 list online only', '{{count}} lists online only'], '{{count}} 个列表仅限在线'],
  tooLargeBrief: ['Partly online', '部分仅限在线'],
  othersUnsent: ['{{count}} unsent by others', '他人有 {{count}} 项未发送'],
  othersUnsentBrief: ['Others: {{count}}', '他人 {{count}} 项'],
  synced: ['Synced', '已同步'],
  online: ['Online', '在线'],
});

function useSyncKind(isOffline: boolean) {
  const { shell } = useInstallation();
  const isLive = usePresence(({ state }) => state === 'connected');
  const { isChecked, isRoutine } = usePolling();
  const due = useStore(backlog.state, ({ extras }) => extras);
  return useDevice((state) => {
    const isPreparing = shell === 'preparing' || Object.values(state.excerpts).includes(null);
    const extras = isPreparing && due !== 'failed' ? 'pending' : due;
    return syncKind({
      ...state,
      isOffline,
      isInTouch: isLive || isChecked,
      behind: isRoutine ? [] : state.behind,
      extras: isRoutine && extras === 'outdated' ? 'stored' : extras,
      keepsLists: serverHas('sync'),
    });
  });
}

/** This device's state in a few words, the most pressing first. */
export function useSyncStatus() {
  const t = useText(messages);
  const offlineSince = useOfflineSince();
  const unsent = useDevice(countUnsent);
  const undecided = useDevice(countUndecided);
  const ofOthers = useDevice(({ others }) => others.reduce((sum, { count }) => sum + count, 0));
  const tooLarge = useDevice(countTooLarge);
  const trouble = useDevice((state) => state.trouble);
  const backlogTrouble = useStore(backlog.state, (state) => state.trouble);
  const obstacle = useDevice((state) => state.obstacle ?? state.fileObstacle);
  const kind = useSyncKind(offlineSince !== null);

  const count = kind === 'othersUnsent' ? ofOthers : kind === 'tooLarge' ? tooLarge : undecided;
  const parts = [
    kind === 'needsYou' && offlineSince !== null && t('offline'),
    t(kind, { count }),
    (kind === 'offline' || kind === 'stalled' || kind === 'busy') &&
      unsent > 0 &&
      t('unsent', { count: unsent }),
  ].filter(Boolean);
  /** For a phone's header, which must also hold the page's title. */
  const brief =
    kind === 'preparing' || kind === 'tooLarge' || kind === 'othersUnsent'
      ? t(`${kind}Brief`, { count })
      : parts.at(-1);
  return {
    kind,
    label: parts.join(' · '),
    brief,
    offlineSince,
    unsent,
    ofOthers,
    trouble: backlogTrouble ?? trouble,
    obstacle,
    /** If not, nothing can be changed offline, and nothing is ever unsent. */
    queuesWrites: serverHas('queued-writes'),
  };
}
