import { Box, chakra, Flex, Grid, Stack } from '@chakra-ui/react';
import { isSuccess } from '#contract/codes';
import type { PlainImportResult } from '#contract/sheets/import';
import { userFileApi } from '#contract/user-files';
import { DownloadButton } from '@/actions/download-button';
import { client } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { FormError } from '@/ui/field';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { importMessages } from './messages';
import { BadRows, GoodRows, RowTable, tones } from './row-tables';
import type { Report } from './send-roster';

const Heading = styled('h3', { base: { fontWeight: 'semibold' } });

const countTones = { ...tones, saved: 'success' } as const;

function Counts({ counts }: { counts: readonly [keyof typeof countTones, number][] }) {
  const t = useText(importMessages);
  const { number } = useFormat();
  return (
    <Grid as="dl" gap="2" autoFlow="column" autoColumns="1fr">
      {counts.map(([name, count]) => (
        <Box key={name} px={{ base: '2', sm: '3' }} py="2" borderWidth="1px" borderRadius="md">
          <Muted as="dt" fontSize="xs" whiteSpace="nowrap">
            {t(name)}
          </Muted>
          <chakra.dd
            fontSize="lg"
            fontWeight="semibold"
            color={count > 0 ? `${countTones[name]}.fg` : 'fg.muted'}
          >
            {number(count)}
          </chakra.dd>
        </Box>
      ))}
    </Grid>
  );
}

export function ImportReport({ report, preview }: { report: Report; preview: boolean }) {
  const t = useText(importMessages);
  const { list } = useFormat();
  const { id, added, updated, unchanged, invalidCount, rows = [], ignoredColumns = [] } = report;
  const bad = rows.filter(({ outcome }) => outcome === 'rejected');
  const good = rows.filter(({ outcome }) => outcome !== 'rejected');
  const goodLabel =
    good.length < added + updated + unchanged ? t('firstGoodRows', { count: good.length }) : t('goodRows');

  return (
    <>
      <Stack gap="2">
        {report.stopped ? (
          <FormError>{t('stopped')}</FormError>
        ) : (
          <Heading>{t(preview ? 'preview' : 'finished')}</Heading>
        )}
        <Counts
          counts={[
            ['added', added],
            ['updated', updated],
            ['unchanged', unchanged],
            ['rejected', invalidCount],
          ]}
        />
        {ignoredColumns.length > 0 && <Muted>{t('ignored', { names: list(ignoredColumns) })}</Muted>}
        {!preview && added > 0 && <Muted>{t('noPasswords')}</Muted>}
      </Stack>
      {invalidCount > 0 && (
        <Stack gap="2">
          <Flex align="center" justify="space-between" gap="2">
            <Heading>{t('rejected')}</Heading>
            <DownloadButton
              label={t('downloadRejected')}
              fetch={(options) => client.download(userFileApi.rejected, { params: { id } }, options)}
            />
          </Flex>
          {bad.length > 0 && <BadRows rows={bad} />}
        </Stack>
      )}
      {preview && good.length > 0 && (
        <Stack gap="2">
          <Heading>{goodLabel}</Heading>
          <GoodRows label={goodLabel} rows={good} />
        </Stack>
      )}
    </>
  );
}

/** What another vendor's server says of an import. It has a code of its own, inside the envelope's. */
export function PlainReport({ result }: { result: PlainImportResult }) {
  const t = useText(importMessages);
  const { code, validCount, invalidCount, messageList } = result;
  return (
    <Stack gap="2">
      {isSuccess(code) ? (
        <Heading>{t('finished')}</Heading>
      ) : (
        <FormError>{common.t('systemError')}</FormError>
      )}
      <Counts
        counts={[
          ['saved', validCount],
          ['rejected', invalidCount],
        ]}
      />
      {messageList?.length > 0 && (
        <RowTable
          label={t('rejected')}
          headers={[t('problem')]}
          rows={messageList}
          shownAtFirst={20}
          cellsOf={(message) => <chakra.td overflowWrap="anywhere">{message}</chakra.td>}
        />
      )}
    </Stack>
  );
}
