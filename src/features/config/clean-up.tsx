import { Button, chakra, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { configApi } from '#contract/config';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { isOffered } from '@/api/features';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { Can } from '@/session/can';
import { queryClient } from '@/sync/queries';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { messages } from './messages';
import { refreshWording } from './refresh';

const clockKey = ['config', 'clock'];
const rereadClock = () => queryClient.invalidateQueries({ queryKey: clockKey });

export function RefreshButton() {
  const t = useText(messages);
  const offline = useIsOffline();
  const wording = refreshWording();
  const label = t(wording.label);
  async function refresh() {
    await runAction(label, async (options) => {
      const answer = await call(configApi.refresh, {}, options);
      if (answer?.unfinished) toast('info', t('cleaningUp'));
      else toast('success', t(wording.done));
    });
    await rereadClock();
  }
  return (
    <Button
      title={wording.hint && t(wording.hint)}
      onClick={() => void refresh()}
      {...disabledBy(offline && common.t('needsConnection'))}
    >
      <RefreshCw />
      {label}
    </Button>
  );
}

/** Shows while the server doubts its clock, and so holds the clean-up back. */
export function ClockWarning() {
  const t = useText(messages);
  const format = useFormat();
  const offline = useIsOffline();
  const { data: clock } = useQuery({
    queryKey: clockKey,
    queryFn: ({ signal }) => call(configApi.clock, {}, { signal }),
    enabled: isOffered(configApi.clock),
  });
  if (!clock?.trustedTime) return null;
  const times = { time: format.instant(clock.time), trusted: format.instant(clock.trustedTime) };

  async function confirm() {
    const answers = [{ value: 'confirm', label: t('confirmClock'), danger: true }];
    if (!(await ask({ title: t('confirmClockTitle'), body: t('confirmClockBody', times), answers }))) return;
    await runAction(t('confirmClock'), async (options) => {
      // This device's clock is the second opinion.
      await call(configApi.confirmClock, { body: { time: new Date().toISOString() } }, options);
      toast('success', t('clockConfirmed'));
    });
    await rereadClock();
  }

  return (
    <Stack role="alert" align="start" gap="2" p="3" borderRadius="md" bg="warning.subtle">
      <chakra.p fontWeight="medium" color="warning.fg">
        {t('heldBack')}
      </chakra.p>
      <p>{t('heldBackWhy', times)}</p>
      <Can perm={configApi.confirmClock.access}>
        <Button
          bg="bg"
          onClick={() => void confirm()}
          {...disabledBy(offline && common.t('needsConnection'))}
        >
          {t('confirmClock')}
        </Button>
      </Can>
    </Stack>
  );
}
