import { useReducer } from 'react';
import { errorText } from '@/actions/error-text';
import { runAction } from '@/actions/run-action';
import { isSharedDevice } from '@/api/own-storage';
import type { SendOptions } from '@/api/transport';
import { defineMessages, useText } from '@/i18n/messages';
import {
  askPermission,
  canPush,
  isPushOn,
  NoSubscription,
  permission,
  turnPushOff,
  turnPushOn,
  useRenewal,
} from '@/sync/notifications';
import { Tag } from '@/ui/tag';
import { toast } from '@/ui/toast';
import { OnlineButton, Row, Section } from './section';

const messages = defineMessages('push', {
  section: ['Notifications', '消息推送'],
  title: ['On this device', '本设备'],
  on: ['On', '已开启'],
  note: [
    'Be told of notices, assignments and returned work while the app is closed.',
    '应用关闭时，也能收到通知、指派和被退回工作的提醒。',
  ],
  sharedNote: [
    'This device is shared, so a notification only says that something is waiting.',
    '这是共用设备，推送只提示有新消息，不显示内容。',
  ],
  turnOn: ['Turn on notifications', '开启推送'],
  turnOff: ['Turn off notifications', '关闭推送'],
  turnedOn: ['Notifications are on for this device', '已在本设备开启推送'],
  turnedOff: ['Notifications are off for this device', '已在本设备关闭推送'],
  unable: [
    'This browser cannot show them here. They need HTTPS. On an iPad or iPhone, add the app to the Home Screen and open it from there.',
    '当前浏览器无法在此接收推送。推送需要 HTTPS；在 iPad 或 iPhone 上，请先将应用添加到主屏幕，再从主屏幕打开。',
  ],
  blocked: [
    'The browser blocks notifications from this site. Allow them in its site settings, and try again.',
    '浏览器已禁止本站发送通知。请在浏览器的网站设置中允许后重试。',
  ],
  noService: [
    'The browser could not reach its push service. That needs the internet, and does not work in a private window.',
    '浏览器无法连接其推送服务。推送需要连接互联网，且不能在无痕窗口中使用。',
  ],
  notRenewed: ['They may not arrive. {{reason}}', '推送可能无法送达。{{reason}}'],
});

/** Resolves with whether they are on now. */
async function tryTurningOn(options: SendOptions) {
  try {
    await turnPushOn(options);
    return true;
  } catch (error) {
    if (!(error instanceof NoSubscription)) throw error;
    toast('error', messages.t('noService'));
    return false;
  }
}

async function turnOn() {
  const { t } = messages;
  if (!(await askPermission())) return;
  if (await runAction(t('turnOn'), tryTurningOn)) toast('success', t('turnedOn'));
}

async function turnOff() {
  const { t } = messages;
  if (await runAction(t('turnOff'), (options) => turnPushOff(options).then(() => true)))
    toast('success', t('turnedOff'));
}

export function PushSection() {
  const t = useText(messages);
  // The choice and the permission are read as this is drawn.
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const { failure } = useRenewal();
  const isOn = isPushOn();
  const unable = !canPush() && t('unable');
  const isBlocked = permission() === 'denied';
  const reason =
    failure instanceof NoSubscription ? t('noService') : failure !== undefined && errorText(failure);

  return (
    <Section title={t('section')}>
      <Row
        title={t('title')}
        tag={isOn && <Tag tone="success">{t('on')}</Tag>}
        notes={[t('note'), isSharedDevice() && t('sharedNote'), unable]}
        warning={isBlocked ? t('blocked') : isOn && reason && t('notRenewed', { reason })}
      >
        <OnlineButton whyNot={unable} onClick={() => void (isOn ? turnOff() : turnOn()).finally(redraw)}>
          {t(isOn ? 'turnOff' : 'turnOn')}
        </OnlineButton>
      </Row>
    </Section>
  );
}
