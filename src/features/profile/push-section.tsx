import { errorText } from '@/actions/error-text';
import { isSharedDevice } from '@/api/own-storage';
import { extendMessages, useText } from '@/i18n/messages';
import { pushMessages, turnOffNotifications, turnOnNotifications } from '@/sync/notifications/actions';
import { NoSubscription, usePush } from '@/sync/notifications/subscription';
import { Tag } from '@/ui/tag';
import { OnlineButton, Row, Section } from './section';

const messages = extendMessages(pushMessages, {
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
  unable: [
    'This browser cannot show them here. They need HTTPS. On an iPad or iPhone, add the app to the Home Screen and open it from there.',
    '当前浏览器无法在此接收推送。推送需要 HTTPS；在 iPad 或 iPhone 上，请先将应用添加到主屏幕，再从主屏幕打开。',
  ],
  blocked: [
    'The browser blocks notifications from this site. Allow them in its site settings, and try again.',
    '浏览器已禁止本站发送通知。请在浏览器的网站设置中允许后重试。',
  ],
  notRenewed: ['They may not arrive. {{reason}}', '推送可能无法送达。{{reason}}'],
});

export function PushSection() {
  const t = useText(messages);
  const { isPossible, isBlocked, isOn, failure } = usePush();
  const unable = !isPossible && t('unable');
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
        <OnlineButton
          whyNot={unable}
          onClick={() => void (isOn ? turnOffNotifications() : turnOnNotifications())}
        >
          {t(isOn ? 'turnOff' : 'turnOn')}
        </OnlineButton>
      </Row>
    </Section>
  );
}
