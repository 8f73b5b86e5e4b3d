import { CircleAlert, Clock, GitMerge, Trash2 } from 'lucide-react';
import { defineMessages, useText } from '@/i18n/messages';
import type { Entry } from '@/offline/outbox/entry';
import { Tag } from '@/ui/tag';

const messages = defineMessages('pending', {
  waiting: ['Waiting to sync', '待同步'],
  waitingDelete: ['Waiting to be deleted', '待删除'],
  conflict: ['Conflict', '冲突'],
  refused: ['Not accepted', '未被接受'],
});

function markOf({ parked, action }: Entry) {
  if (parked?.kind === 'conflict') return { tone: 'danger', Icon: GitMerge, text: 'conflict' } as const;
  if (parked) return { tone: 'danger', Icon: CircleAlert, text: 'refused' } as const;
  if (action === 'delete') return { tone: 'warning', Icon: Trash2, text: 'waitingDelete' } as const;
  return { tone: 'warning', Icon: Clock, text: 'waiting' } as const;
}

/** Marks what shows a change that the server does not have. `compact` leaves only the icon. */
export function PendingTag({ entry, compact }: { entry: Entry | undefined; compact?: boolean }) {
  const t = useText(messages);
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
