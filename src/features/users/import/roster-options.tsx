import { chakra, Flex, Stack } from '@chakra-ui/react';
import { type Encoding, encodings } from '#contract/files';
import { userFileApi } from '#contract/user-files';
import { DownloadButton } from '@/actions/download-button';
import { client } from '@/api/client';
import { useText } from '@/i18n/messages';
import { useCan } from '@/session/can';
import { useDepartments } from '@/sync/departments';
import { Choices } from '@/ui/choices';
import { Muted } from '@/ui/text';
import { importMessages } from './messages';
import type { Roster } from './send-roster';

function TemplateOffer({ hasHint }: { hasHint: boolean }) {
  const t = useText(importMessages);
  return (
    <Flex align="center" gap="3" wrap="wrap">
      <DownloadButton
        label={t('template')}
        fetch={(options) => client.download(userFileApi.template, { params: {} }, options)}
      />
      {hasHint && <Muted>{t('templateHint')}</Muted>}
    </Flex>
  );
}

interface Props {
  roster: Partial<Roster>;
  /** The server takes no options. */
  isPlain: boolean;
  onChange: (changes: Partial<Roster>) => void;
}

/** The template until there is a file; then how to read it. */
export function RosterOptions({
  roster: { file, encoding = 'utf-8', update = false, deptId },
  isPlain,
  onChange,
}: Props) {
  const t = useText(importMessages);
  const can = useCan();
  const department = useDepartments().byId.get(deptId ?? '');
  if (!file) return <TemplateOffer hasHint={!isPlain} />;
  if (isPlain) return null;

  return (
    <Stack gap="3">
      {!/\.xlsx?$/i.test(file.name) && (
        <Choices
          type="radio"
          label={t('encoding')}
          options={Object.entries(encodings).map(([value, label]) => ({ value, label }))}
          chosen={[encoding]}
          onChange={([chosen]) => onChange({ encoding: chosen as Encoding })}
        />
      )}
      {can('sys:user:edit') && (
        <chakra.label display="flex" gap="2" w="fit-content" cursor="pointer">
          <chakra.input
            type="checkbox"
            mt="0.5"
            flexShrink="0"
            checked={update}
            onChange={({ target }) => onChange({ update: target.checked })}
          />
          <span>
            {t('update')}{' '}
            <Muted as="span" display="block">
              {t('updateHint')}
            </Muted>
          </span>
        </chakra.label>
      )}
      {department && <Muted>{t('intoDepartment', { name: department.name })}</Muted>}
    </Stack>
  );
}
