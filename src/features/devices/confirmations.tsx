import { deviceApi, type DevicePerson, type ManagedDevice } from '#contract/devices';
import type { ActionOptions } from '@/actions/action';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { Warning } from '@/ui/warning';
import { messages } from './messages';
import { nameOf } from './words';

export type StateChange = 'retire' | 'keepInUse' | 'markLost' | 'markFound';

export const reloadDevices = () => reloadAfter({ resource: 'devices', context: {} });

export const endsSomething = (change: StateChange | 'remove') =>
  change !== 'keepInUse' && change !== 'markFound';

interface Subject {
  names: { name: string; person?: string };
  /** What is at stake. */
  work: { unsent: number; parked: number };
  isOwn: boolean;
}

async function confirm(
  change: StateChange | 'remove',
  { names, work, isOwn }: Subject,
  send: (options: ActionOptions) => Promise<unknown>,
) {
  const { t } = messages;
  const [label, danger, number] = [t(change), endsSomething(change), work.unsent + work.parked];
  const warnings = [isOwn && t('ownDevice'), number > 0 && t('holdsWork', { number })];
  const body = (
    <>
      <p>{t(`${change}Body`)}</p>
      {danger && <Warning lines={warnings.filter((line) => line !== false)} />}
    </>
  );
  if (!(await ask({ title: t(`${change}Title`, names), body, answers: [{ value: change, label, danger }] })))
    return;
  await runAction(label, async (options) => {
    await send(options);
    toast('success', t(`${change}Done`, names));
  });
  await reloadDevices();
}

export const confirmStateChange = (device: ManagedDevice, change: StateChange) =>
  confirm(change, { names: { name: nameOf(device) }, work: device, isOwn: device.current }, (options) =>
    call(deviceApi[change], { params: { id: device.id } }, options),
  );

export const confirmRemoval = (device: ManagedDevice, person: DevicePerson, isMe: boolean) =>
  confirm(
    'remove',
    { names: { name: nameOf(device), person: person.nickname }, work: person, isOwn: isMe && device.current },
    (options) => call(deviceApi.removePerson, { params: { id: device.id, userId: person.userId } }, options),
  );
