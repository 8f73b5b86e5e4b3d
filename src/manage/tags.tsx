import { chakra } from '@chakra-ui/react';
import { CircleAlert, Clock, GitMerge, Trash2 } from 'lucide-react';
import { useText } from '@/i18n/messages';
import type { Entry } from '@/offline/entry';
import { setSyncPanelOpen } from '@/sync/sync-panel-state';
import { Tag } from '@/ui/tag';
import { manageMessages } from './messages';

export function StatusTag({ status }: { status: number }) {
  const t = useText(manageMessages);
  return <Tag tone={status ? 'success' : 'info'}>{t(status ? 'enabled' : 'disabled')}</Tag>;
}

function markOf({ parked, action }: Entry) {
  if (parked?.kind === 'conflict') return { tone: 'danger', Icon: GitMerge, text: 'conflict' } as const;
  if (parked) return { tone: 'danger', Icon: CircleAlert, text: 'refused' } as const;
  if (action === 'delete') return { tone: 'warning', Icon: Trash2, text: 'waitingDelete' } as const;
  return { tone: 'warning', Icon: Clock, text: 'waiting' } as const;
}

/** Marks what shows a change that the server does not have. `compact` leaves only the icon. */
export function PendingTag({ entry, compact }: { entry: Entry | undefined; compact?: boolean }) {
  const t = useText(manageMessages);
  if (!entry) return null;
  const { tone, Icon, text } = markOf(entry);
  return compact ? (
    <Tag tone={tone} px="1" py="1" role="img" aria-label={t(text)} title={t(text)}>
      <Icon />
    </Tag>
  ) : (
    <Tag tone={tone} minH="5">
      <Icon />
      <span>{t(text)}</span>
    </Tag>
  );
}

/** A row's mark, which leads to the change behind it. */
export function RowMark({ entry }: { entry: Entry | undefined }) {
  if (!entry) return null;
  return (
    <chakra.button
      data-mark
      type="button"
      aria-haspopup="dialog"
      display="flex"
      alignItems="center"
      minH="6"
      borderRadius="full"
      cursor="pointer"
      onClick={() => setSyncPanelOpen(true)}
    >
      <PendingTag entry={entry} />
    </chakra.button>
  );
}
