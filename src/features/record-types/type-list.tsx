import { Box, chakra, Flex, Icon, IconButton } from '@chakra-ui/react';
import { Archive, ArchiveRestore, Copy, Download, Ellipsis, Table } from 'lucide-react';
import { say } from '#contract/language';
import { type DesignedType, recordTypeApi } from '#contract/record-types';
import { iconOf } from '#contract/records/definition';
import { actionOn } from '@/actions/action-text';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { currentLanguage, useLanguage, useText } from '@/i18n/messages';
import { useIsOffline } from '@/offline/react';
import { useIsPhone } from '@/preferences/screen';
import { useCan } from '@/session/can';
import { mainPageOf, usePageTree } from '@/session/pages';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import { addressAt } from '@/ui/address';
import { ask } from '@/ui/ask';
import { Menu, MenuItem } from '@/ui/menu';
import { menuIcon } from '@/ui/menu-icons';
import { styled } from '@/ui/styled';
import { useTab } from '@/ui/tab';
import { Tag } from '@/ui/tag';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { currentFields } from './changes';
import { messages } from './messages';
import { exportType } from './type-file';

async function setArchived({ definition, version }: DesignedType, archived: boolean) {
  const { t } = messages;
  const name = say(definition.name, currentLanguage());
  const label = t(archived ? 'archive' : 'bringBack');
  const question = {
    title: t('archiveTitle', { name }),
    body: t('archiveBody'),
    answers: [{ value: 'archive', label, danger: true }],
  };
  if (archived && !(await ask(question))) return;
  const params = { key: definition.key };
  await runAction(actionOn(label, name), async (options) => {
    await (archived
      ? call(recordTypeApi.archive, { params }, options)
      : call(
          recordTypeApi.update,
          { params, body: { ...definition, archived: undefined, version } },
          options,
        ));
    toast('success', t(archived ? 'archivedNamed' : 'broughtBackType', { name }));
  });
  await reloadAfter({ resource: 'record-types', context: {} });
}

const Rows = styled('ul', {
  base: {
    borderWidth: '1px',
    borderRadius: 'md',
    '& > li': { display: 'flex', alignItems: 'center', pe: '1.5', _hover: { bg: 'bg.subtle' } },
    '& > li + li': { borderTopWidth: '1px' },
    '& > li > button:first-of-type': {
      display: 'flex',
      flex: 1,
      alignItems: 'center',
      gap: '3',
      minW: 0,
      minH: 'var(--row)',
      py: '2',
      px: '4',
      textAlign: 'start',
      cursor: 'pointer',
      _focusVisible: { outlineOffset: '-2px' },
    },
  },
});

interface Props {
  onOpen: (type: DesignedType) => void;
  onCopy: (type: DesignedType) => void;
}

function TypeRow({ type, onOpen, onCopy }: Props & { type: DesignedType }) {
  const t = useText(messages);
  const language = useLanguage();
  const format = useFormat();
  const can = useCan();
  const phone = useIsPhone();
  const { navigate } = useTab();
  const { definition, version, coded, records, updateTime } = type;
  const page = mainPageOf(usePageTree(), [`records/${definition.key}/index`]);
  const whyNot = useIsOffline() && common.t('needsConnection');
  const name = say(definition.name, language);
  const facts = [
    t('fieldCount', { count: currentFields(definition).length }),
    t('versionNumber', { version }),
    !phone && format.date(updateTime),
  ];
  const trigger = (
    <IconButton variant="ghost" aria-label={t('moreFor', { name })}>
      <Ellipsis />
    </IconButton>
  );
  return (
    <li>
      <button type="button" onClick={() => onOpen(type)}>
        <Icon as={menuIcon(iconOf(definition), false)} color="fg.muted" />
        <Box as="span" flex="1" minW="0">
          <Flex as="span" align="center" wrap="wrap" columnGap="2">
            <chakra.span fontWeight="medium" overflowWrap="anywhere">
              {name}
            </chakra.span>{' '}
            {coded && <Tag tone="primary">{t('coded')}</Tag>}{' '}
            {definition.archived && <Tag tone="info">{t('archived')}</Tag>}
          </Flex>{' '}
          <Muted as="span">{facts.filter(Boolean).join(' · ')}</Muted>
        </Box>{' '}
        <Muted as="span" whiteSpace="nowrap" fontVariantNumeric="tabular-nums">
          {t('recordCount', { count: records, number: format.number(records) })}
        </Muted>
      </button>
      <Menu trigger={trigger}>
        {page && (
          <MenuItem
            icon={Table}
            label={t('openRecords')}
            onSelect={() => navigate(addressAt({ path: page.path }))}
          />
        )}
        {can(recordTypeApi.create) && (
          <MenuItem icon={Copy} label={t('copy')} onSelect={() => onCopy(type)} />
        )}
        <MenuItem icon={Download} label={t('exportJson')} onSelect={() => exportType(definition)} />
        {!coded && definition.archived && can(recordTypeApi.update) && (
          <MenuItem
            icon={ArchiveRestore}
            label={t('bringBack')}
            disabled={whyNot}
            onSelect={() => void setArchived(type, false)}
          />
        )}
        {!coded && !definition.archived && can(recordTypeApi.archive) && (
          <MenuItem
            icon={Archive}
            label={t('archive')}
            danger
            disabled={whyNot}
            onSelect={() => void setArchived(type, true)}
          />
        )}
      </Menu>
    </li>
  );
}

export const TypeList = ({
  label,
  types,
  ...row
}: Props & { label: string; types: readonly DesignedType[] }) => (
  <Rows aria-label={label}>
    {types.map((type) => (
      <TypeRow key={type.definition.key} type={type} {...row} />
    ))}
  </Rows>
);
