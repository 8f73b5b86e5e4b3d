import { Button, type ButtonProps } from '@chakra-ui/react';
import { Check } from 'lucide-react';
import { useEffect, useState } from 'react';
import { type MyNotice, myNoticeApi } from '#contract/notices';
import { showError } from '@/actions/error-text';
import { toRequest } from '@/api/request';
import { defineMessages, useText } from '@/i18n/messages';
import { syncer } from '@/offline/device';
import { toast } from '@/ui/toast';
import { marking } from './mark-read';

export const ackMessages = defineMessages('acknowledge', {
  region: ['Notice to acknowledge', '待确认的通知'],
  acknowledge: ['Acknowledge', '确认收到'],
  read: ['Read', '查看全文'],
  more: ['{{count}} more to acknowledge', '另有 {{count}} 条待确认'],
  covered: ['Close this window to read and acknowledge it', '关闭当前窗口后查看并确认'],
  done: ['Acknowledged: {{title}}', '已确认：{{title}}'],
  waiting: ['To acknowledge', '待确认'],
  acknowledged: ['Acknowledged', '已确认'],
  youHave: ['You have acknowledged this notice.', '你已确认收到该通知。'],
});

/** The second half of a double tap, or a finger that was already on its way, comes within this time. */
const settleMs = 700;

async function acknowledge(notice: MyNotice) {
  const { id, title, publishTime } = notice;
  const { path } = toRequest(myNoticeApi.acknowledge, { params: { id } });
  const sets = { isRead: 1, isAcknowledged: 1 };
  await syncer().submit([{ ...marking(notice), path, body: { publishTime }, sets }]);
  toast('success', ackMessages.t('done', { title }));
}

/** Queues the acknowledgement. For a moment after a notice has appeared under it, a press cannot have meant that one. */
export function AcknowledgeButton({
  notice,
  onPress,
  ...look
}: { notice: MyNotice; onPress?: () => void } & ButtonProps) {
  const t = useText(ackMessages);
  const publication = `${notice.id} ${notice.publishTime}`;
  const [armedFor, setArmedFor] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setArmedFor(publication), settleMs);
    return () => clearTimeout(timer);
  }, [publication]);
  const isArmed = armedFor === publication;

  function onClick() {
    if (!isArmed) return;
    setArmedFor(null);
    onPress?.();
    acknowledge(notice).catch((error: unknown) => {
      setArmedFor(publication);
      showError(error);
    });
  }

  return (
    <Button
      variant="solid"
      h="12"
      px="5"
      fontSize="lg"
      fontWeight="semibold"
      {...look}
      aria-disabled={!isArmed}
      onClick={onClick}
    >
      <Check />
      {t('acknowledge')}
    </Button>
  );
}
