import { Box, Button, chakra, Drawer as ChakraDrawer, Flex } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { deviceApi, type DevicePerson, type ManagedDevice } from '#contract/devices';
import { call } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { Drawer } from '@/ui/drawer';
import { FactList } from '@/ui/fact-list';
import { Tag } from '@/ui/tag';
import { Muted } from '@/ui/text';
import { Warning } from '@/ui/warning';
import { confirmRemoval } from './confirmations';
import { messages } from './messages';
import { browserOf, nameOf, useDeviceWords } from './words';

function Person({ device, person }: { device: ManagedDevice; person: DevicePerson }) {
  const t = useText(messages);
  const words = useDeviceWords();
  const offline = useIsOffline();
  const { userId } = useMe();
  const { nickname, username, standing } = person;
  const mayRemove = useCan()(deviceApi.removePerson) && standing !== 'removed';

  return (
    <Flex as="li" py="2" gap="3" align="center" borderTopWidth="1px">
      <Box flex="1" minW="0">
        <chakra.p overflowWrap="anywhere">
          <chakra.span fontWeight="medium">{nickname}</chakra.span>{' '}
          {username !== nickname && <chakra.span color="fg.muted">{username} </chakra.span>}
          {standing !== 'signed-in' && <Tag tone="info">{t(standing)}</Tag>}
        </chakra.p>
        <Muted>{t('unsentLine', { work: words.work(person.unsent, person.unsentSince) })}</Muted>
        {person.parked > 0 && (
          <Muted>{t('parkedLine', { work: words.work(person.parked, person.parkedSince) })}</Muted>
        )}
      </Box>
      {mayRemove && (
        <Button
          variant="ghost"
          aria-label={t('removeNamed', { person: nickname })}
          onClick={() => void confirmRemoval(device, person, person.userId === userId)}
          {...disabledBy(person.stronger ? t('strongerPerson') : offline && common.t('needsConnection'))}
        >
          {t('remove')}
        </Button>
      )}
    </Flex>
  );
}

function Facts({ device }: { device: ManagedDevice }) {
  const t = useText(messages);
  const format = useFormat();
  const words = useDeviceWords();
  const { state, usedBytes, quotaBytes, persistent } = device;
  const facts = {
    kind: t(device.isShared ? 'shared' : 'personal'),
    status:
      state !== 'active' && t('stateSince', { state: t(state), time: format.dateTime(device.stateTime) }),
    unsent: words.work(device.unsent, device.unsentSince),
    parked: words.work(device.parked, device.parkedSince),
    lastSyncAt: format.dateTime(device.lastSyncAt) || t('never'),
    lastContactAt: format.dateTime(device.lastContactAt),
    storage:
      usedBytes !== null &&
      quotaBytes !== null &&
      t('storageUsed', { used: words.size(usedBytes), quota: words.size(quotaBytes) }),
    persistent: persistent !== null && t(persistent ? 'persistentYes' : 'persistentNo'),
    clock: words.clock(device.clockErrorMs),
    release: device.release,
    browser: browserOf(device),
    ip: device.ip,
    createTime: format.dateTime(device.createTime),
  };
  return <FactList facts={facts} labelOf={(name) => t(name)} labelWidth="fit-content(45%)" />;
}

/** It reads the device for itself, since a change can take its row out of the list. */
export function DeviceDetails({ row, onClose }: { row: ManagedDevice; onClose: () => void }) {
  const t = useText(messages);
  const { data: device = row } = useQuery({
    queryKey: ['devices', row.id],
    queryFn: ({ signal }) => call(deviceApi.get, { params: { id: row.id } }, { signal }),
    gcTime: 0,
  });
  const { people, otherPeople } = device;

  return (
    <Drawer title={nameOf(device)} width="34rem" onClose={onClose}>
      <ChakraDrawer.Body tabIndex={0}>
        <Warning lines={device.concerns.map((concern) => t(`advice ${concern}`))} />
        <Facts device={device} />
        <section aria-label={t('people')}>
          <chakra.h3 mb="1" fontWeight="medium">
            {t('people')}
          </chakra.h3>
          <ul>
            {people.map((person) => (
              <Person key={person.userId} device={device} person={person} />
            ))}
          </ul>
          {otherPeople > 0 && <Muted>{t('otherPeople', { number: otherPeople })}</Muted>}
          {people.length + otherPeople === 0 && <Muted>{t('nobody')}</Muted>}
        </section>
      </ChakraDrawer.Body>
    </Drawer>
  );
}
