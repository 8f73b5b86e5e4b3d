import { chakra } from '@chakra-ui/react';
import { useEffect, useState } from 'react';
import { deviceApi, type DeviceQuery, type ManagedDevice } from '#contract/devices';
import { call } from '@/api/client';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { pagedQuery, useListSource } from '@/manage/use-list';
import { useFilters } from '@/manage/view';
import { useIsOffline } from '@/offline/react';
import { useKeptState } from '@/ui/kept-state';
import { Tag } from '@/ui/tag';
import { Fact, Muted } from '@/ui/text';
import { reloadDevices } from './confirmations';
import { DeviceActions } from './device-actions';
import { DeviceDetails } from './device-details';
import { DeviceFilters, devicesView } from './device-filters';
import { messages } from './messages';
import { RenameForm } from './rename-form';
import { StatusTags } from './status-tags';
import { ThisDeviceButton } from './this-device';
import { browserOf, nameOf, useDeviceWords } from './words';

const reloadMs = 30_000;

/** The server announces no report: there are too many. */
function useReloading() {
  const offline = useIsOffline();
  useEffect(() => {
    const timer = setInterval(() => void (offline || document.hidden || reloadDevices()), reloadMs);
    return () => clearInterval(timer);
  }, [offline]);
}

export function DevicesPage() {
  const t = useText(messages);
  const format = useFormat();
  const words = useDeviceWords();
  const filters = useFilters(devicesView);
  const [opened, setOpened] = useState<ManagedDevice | null>(null);
  const [renamed, setRenamed] = useKeptState<ManagedDevice | null>('renamed', null);
  useReloading();

  const { status: wanted, kind, silent, ...paging } = filters.values;
  const silentDays = silent ? Number(silent) : undefined;
  const query: DeviceQuery = { ...pagedQuery(paging), status: wanted, kind, silentDays };
  const { answer, status } = useListSource<ManagedDevice>('devices', query, (signal) =>
    call(deviceApi.page, { query }, { signal }),
  );
  const list = { ...status, rows: answer?.list ?? [], total: answer?.total ?? 0 };

  const title = (device: ManagedDevice) => (
    <>
      {nameOf(device)} {device.current && <Tag tone="primary">{t('thisDevice')}</Tag>}
    </>
  );
  const time = (id: 'lastSyncAt' | 'lastContactAt'): Column<ManagedDevice> => ({
    id,
    header: t(id),
    sortable: true,
    cell: (device) => <Fact title={format.dateTime(device[id])}>{words.ago(device[id])}</Fact>,
  });

  const columns: Column<ManagedDevice>[] = [
    {
      id: 'name',
      header: t('name'),
      sortable: true,
      cell: (device) => (
        <>
          <chakra.p minW="9rem" fontWeight="medium" overflowWrap="anywhere">
            {title(device)}
          </chakra.p>
          <Muted>{words.users(device)}</Muted>
        </>
      ),
    },
    { id: 'status', header: t('status'), cell: (device) => <StatusTags device={device} /> },
    {
      id: 'unsent',
      header: t('unsent'),
      sortable: true,
      cell: ({ unsent, unsentSince }) =>
        unsent > 0 ? words.work(unsent, unsentSince) : <Fact>{t('none')}</Fact>,
    },
    time('lastSyncAt'),
    { ...time('lastContactAt'), optional: 'if narrow' },
    { id: 'release', header: t('release'), optional: true, cell: ({ release }) => <Fact>{release}</Fact> },
    { id: 'browser', header: t('browser'), optional: true, cell: browserOf },
    { id: 'ip', header: t('ip'), optional: true, cell: ({ ip }) => <Fact>{ip}</Fact> },
  ];

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      narrowing={<DeviceFilters filters={filters} />}
      actions={<ThisDeviceButton />}
      columns={columns}
      card={(device) => ({
        title: title(device),
        subtitle: words.users(device),
        footer: (
          <>
            <StatusTags device={device} />
            {device.unsent > 0 && <span>{t('unsentCount', { number: format.number(device.unsent) })}</span>}
            <span>{t('syncedAt', { time: words.ago(device.lastSyncAt) })}</span>
          </>
        ),
      })}
      menu={(device) => (
        <DeviceActions device={device} onOpen={() => setOpened(device)} onRename={() => setRenamed(device)} />
      )}
    >
      <Pager list={list} filters={filters} />
      {opened && <DeviceDetails row={opened} onClose={() => setOpened(null)} />}
      {renamed && <RenameForm device={renamed} onClose={() => setRenamed(null)} />}
    </ListPage>
  );
}
