import { Box, Button, Flex } from '@chakra-ui/react';
import { Palette } from 'lucide-react';
import { brandApi } from '#contract/brand';
import { captchaModes, type Config, configApi, configList, isSettingKey } from '#contract/config';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { Pager } from '@/manage/pager';
import { disabledBy } from '@/manage/table/row-controls';
import { useRecords } from '@/manage/use-records';
import { useFilters } from '@/manage/view';
import { useIsOffline } from '@/offline/react';
import { drawCell } from '@/records/cells';
import { useColumnOf } from '@/records/columns';
import { useDescribedList } from '@/records/use-described-list';
import { Can } from '@/session/can';
import { useKeptState } from '@/ui/kept-state';
import { Tag } from '@/ui/tag';
import { Code, Muted } from '@/ui/text';
import { BrandForm } from './brand/brand-form';
import { messages as brandMessages } from './brand/messages';
import { ClockWarning, RefreshButton } from './clean-up';
import { ConfigForm } from './config-form';
import { messages } from './messages';
import { config, configView } from './queries';

export function ConfigPage() {
  const t = useText(messages);
  const brandText = useText(brandMessages);
  const offline = useIsOffline();
  const [isBranding, setBranding] = useKeptState('branding', false);
  const filters = useFilters(configView);
  const list = useDescribedList<Config>(configList, configApi.page, filters);
  const records = useRecords(config, list.rows, {
    protects: (action, { configKey }) => action === 'delete' && isSettingKey(configKey) && t('builtInStays'),
  });

  const builtIn = ({ configKey }: Config) => isSettingKey(configKey) && <Tag tone="info">{t('builtIn')}</Tag>;
  const remark = (row: Config) => row.remark || (isSettingKey(row.configKey) && t(`about ${row.configKey}`));
  function value({ configKey, configValue }: Config) {
    const mode = configKey === 'auth.captcha' && captchaModes.find((known) => known === configValue);
    return mode ? t(mode) : <Code overflowWrap="anywhere">{configValue}</Code>;
  }

  const column = useColumnOf(config, drawCell);
  const columns: Column<Config>[] = [
    {
      ...column('configName'),
      cell: (row) => (
        <Box py="1.5">
          <Flex align="center" gap="2" fontWeight="medium">
            {config.nameOf(row)}
            {builtIn(row)}
          </Flex>
          <Muted>{remark(row)}</Muted>
        </Box>
      ),
    },
    column('configKey'),
    { ...column('configValue'), cell: value },
    useCommonColumns().created,
  ];

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      actions={
        <>
          <Can perm={brandApi.update}>
            <Button onClick={() => setBranding(true)} {...disabledBy(offline && common.t('needsConnection'))}>
              <Palette />
              {brandText('title')}
            </Button>
          </Can>
          <Can perm={configApi.refresh.access}>
            <RefreshButton />
          </Can>
        </>
      }
      warning={<ClockWarning />}
      records={records}
      columns={columns}
      card={(row) => ({
        title: config.nameOf(row),
        subtitle: (
          <>
            <Code display="block">{row.configKey}</Code>
            {remark(row)}
          </>
        ),
        footer: (
          <>
            {builtIn(row)}
            {value(row)}
          </>
        ),
      })}
    >
      <Pager list={list} filters={filters} />
      {records.draft && <ConfigForm draft={records.draft} onClose={records.closeForm} />}
      {isBranding && <BrandForm onClose={() => setBranding(false)} />}
    </ListPage>
  );
}
