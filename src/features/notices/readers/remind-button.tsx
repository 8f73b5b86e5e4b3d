import { Button } from '@chakra-ui/react';
import { BellRing } from 'lucide-react';
import { useState } from 'react';
import { type Notice, noticeApi } from '#contract/notices';
import { actionOn } from '@/actions/action-text';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { ask } from '@/ui/ask';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { readerMessages } from './messages';

interface Props {
  notice: Notice;
  outstanding: number;
  nextReminderTime: string | null;
  /** Reads those two again. */
  reload: () => Promise<unknown>;
}

/** With the reason beside it if it cannot be pressed, since a finger gets no tooltip. */
export function RemindButton({ notice, outstanding, nextReminderTime, reload }: Props) {
  const t = useText(readerMessages);
  const format = useFormat();
  const offline = useIsOffline();
  const [isBusy, setBusy] = useState(false);
  const obstacle =
    (offline && common.t('needsConnection')) ||
    (outstanding === 0 && t('nobodyLeft')) ||
    (nextReminderTime !== null && t('nextReminder', { time: format.time(nextReminderTime) }));

  async function remind() {
    const answer = await ask({
      title: t('remindTitle', { count: outstanding }),
      body: t(notice.requiresAck ? 'remindUnacknowledged' : 'remindUnread'),
      answers: [{ value: 'remind', label: t('remind') }],
    });
    if (!answer) return;
    setBusy(true);
    await runAction(actionOn(t('remind'), notice.title), async (options) => {
      const { count } = await call(noticeApi.remind, { params: { id: notice.id } }, options);
      toast('success', t('reminded', { count }));
    });
    await reload();
    setBusy(false);
  }

  return (
    <>
      {obstacle && <Muted flex={{ base: '1 0 100%', sm: '1' }}>{obstacle}</Muted>}
      <Button
        variant="solid"
        aria-busy={isBusy}
        onClick={() => isBusy || void remind()}
        {...disabledBy(obstacle)}
      >
        <BellRing />
        {t('counted', { label: t('remind'), count: outstanding })}
      </Button>
    </>
  );
}
