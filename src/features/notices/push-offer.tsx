import { Button, Flex } from '@chakra-ui/react';
import { BellRing } from 'lucide-react';
import { pushApi } from '#contract/push';
import { extendMessages, useText } from '@/i18n/messages';
import { useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';
import { pushMessages, turnOnNotifications } from '@/sync/notifications/actions';
import { usePush } from '@/sync/notifications/subscription';
import { Muted } from '@/ui/text';

const messages = extendMessages(pushMessages, {
  offer: ['Notices do not reach this device while the app is closed.', '应用关闭时，本设备收不到通知。'],
});

/** Offers notifications for as long as they are off on this device, and could be turned on. */
export function PushOffer() {
  const t = useText(messages);
  const can = useCan();
  const offline = useIsOffline();
  const { isPossible, isBlocked, isOn } = usePush();
  if (!can(pushApi.subscribe) || !isPossible || isBlocked || isOn || offline) return null;
  return (
    <Flex align="center" columnGap="4" wrap="wrap">
      <Muted>{t('offer')}</Muted>
      <Button
        variant="ghost"
        color="colorPalette.fg"
        mx="-2"
        px="2"
        fontSize="sm"
        onClick={() => void turnOnNotifications()}
      >
        <BellRing />
        {t('turnOn')}
      </Button>
    </Flex>
  );
}
