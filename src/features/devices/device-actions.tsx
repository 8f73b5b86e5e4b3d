import { Flex, IconButton } from '@chakra-ui/react';
import { Archive, ChevronRight, Ellipsis, History, MapPin, MapPinOff, Pencil, Undo2 } from 'lucide-react';
import { deviceApi, type DeviceState, type ManagedDevice } from '#contract/devices';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { manageMessages } from '@/manage/messages';
import { useHistoryLink } from '@/manage/use-history-link';
import { useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';
import { Menu, MenuItem } from '@/ui/menu';
import { useTab } from '@/ui/tab';
import { confirmStateChange, endsSomething, type StateChange } from './confirmations';
import { messages } from './messages';
import { nameOf } from './words';

const icons = { retire: Archive, keepInUse: Undo2, markLost: MapPinOff, markFound: MapPin };

const changesFrom: Record<DeviceState, StateChange[]> = {
  active: ['retire', 'markLost'],
  retiring: ['keepInUse', 'markLost'],
  retired: [],
  lost: ['markFound'],
};

interface Props {
  device: ManagedDevice;
  onOpen: () => void;
  onRename: () => void;
}

export function DeviceActions({ device, onOpen, onRename }: Props) {
  const t = useText(messages);
  const shared = useText(manageMessages);
  const can = useCan();
  const offline = useIsOffline();
  const historyAt = useHistoryLink();
  const { navigate } = useTab();
  const name = nameOf(device);
  const whyNot = device.stronger ? t('strongerDevice') : offline && common.t('needsConnection');
  const changes = changesFrom[device.state].filter((change) => can(deviceApi[change]));

  return (
    <Flex justify="end">
      <IconButton variant="ghost" aria-label={t('details', { name })} onClick={onOpen}>
        <ChevronRight />
      </IconButton>
      {(can(deviceApi.rename) || historyAt || changes.length > 0) && (
        <Menu
          trigger={
            <IconButton variant="ghost" aria-label={shared('more', { name })}>
              <Ellipsis />
            </IconButton>
          }
        >
          {can(deviceApi.rename) && (
            <MenuItem icon={Pencil} label={t('rename')} disabled={whyNot} onSelect={onRename} />
          )}
          {historyAt && (
            <MenuItem
              icon={History}
              label={shared('history')}
              onSelect={() =>
                navigate(historyAt({ recordId: device.id, title: shared('historyOf', { name }) }))
              }
            />
          )}
          {changes.map((change) => (
            <MenuItem
              key={change}
              icon={icons[change]}
              label={t(change)}
              danger={endsSomething(change)}
              disabled={whyNot}
              onSelect={() => void confirmStateChange(device, change)}
            />
          ))}
        </Menu>
      )}
    </Flex>
  );
}
