import { chakra } from '@chakra-ui/react';
import { useText } from '@/i18n/messages';
import type { Entry } from '@/offline/outbox/entry';
import { PendingTag } from '@/sync/status/pending-tag';
import { setSyncPanelOpen } from '@/sync/status/sync-panel-state';
import { Tag } from '@/ui/tag';
import { manageMessages } from './messages';

export function StatusTag({ status }: { status: number }) {
  const t = useText(manageMessages);
  return <Tag tone={status ? 'success' : 'info'}>{t(status ? 'enabled' : 'disabled')}</Tag>;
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
