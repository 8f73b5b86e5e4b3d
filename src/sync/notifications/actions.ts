import { runAction } from '@/actions/run-action';
import type { SendOptions } from '@/api/transport';
import { defineMessages } from '@/i18n/messages';
import { toast } from '@/ui/toast';
import { askPermission, NoSubscription, turnPushOff, turnPushOn } from './subscription';

export const pushMessages = defineMessages('push', {
  turnOn: ['Turn on notifications', '开启推送'],
  turnOff: ['Turn off notifications', '关闭推送'],
  turnedOn: ['Notifications are on for this device', '已在本设备开启推送'],
  turnedOff: ['Notifications are off for this device', '已在本设备关闭推送'],
  notAllowed: [
    'The browser has not allowed notifications. You can allow them in its site settings.',
    '浏览器未允许本站发送通知，可在浏览器的网站设置中允许。',
  ],
  noService: [
    'The browser could not reach its push service. That needs the internet, and does not work in a private window.',
    '浏览器无法连接其推送服务。推送需要连接互联网，且不能在无痕窗口中使用。',
  ],
});

/** Resolves with whether they are on now. */
async function tryTurningOn(options: SendOptions) {
  try {
    await turnPushOn(options);
    return true;
  } catch (error) {
    if (!(error instanceof NoSubscription)) throw error;
    toast('error', pushMessages.t('noService'));
    return false;
  }
}

/** For a button: asks the browser's permission, turns notifications on for this device, and says how that went. */
export async function turnOnNotifications() {
  const { t } = pushMessages;
  if (!(await askPermission())) toast('info', t('notAllowed'));
  else if (await runAction(t('turnOn'), tryTurningOn)) toast('success', t('turnedOn'));
}

export async function turnOffNotifications() {
  const { t } = pushMessages;
  if (await runAction(t('turnOff'), (options) => turnPushOff(options).then(() => true)))
    toast('success', t('turnedOff'));
}
