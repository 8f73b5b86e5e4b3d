import { Stack } from '@chakra-ui/react';
import { isSuccess } from '#contract/codes';
import type { PlainImportResult } from '#contract/sheets/import';
import { DownloadButton } from '@/actions/download-button';
import { client } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { FormError } from '@/ui/field';
import { Muted } from '@/ui/text';
import { Counts, countsOf } from './counts';
import { importMessages } from './messages';
import { RowList } from './row-list';
import { Heading, Items, Section, useFirst } from './sections';
import type { Destination, Report } from './send-file';

export function DownloadToFix({ into: { files, params }, id }: { into: Destination; id: string }) {
  const t = useText(importMessages);
  return (
    <DownloadButton
      label={t('downloadRejected')}
      fetch={(options) => client.download(files.api.rejected, { params: { ...params, id } }, options)}
    />
  );
}

export function NewDepartments({ paths }: { paths: readonly string[] }) {
  const t = useText(importMessages);
  const { list } = useFormat();
  if (paths.length === 0) return null;
  return <Muted>{t('newDepartments', { count: paths.length, names: list(paths) })}</Muted>;
}

/** What an import has done. */
export function ImportReport({
  into,
  report,
  advice,
}: {
  into: Destination;
  report: Report;
  advice: string | undefined;
}) {
  const t = useText(importMessages);
  const { id, added, invalidCount, rows = [], newDepartments = [] } = report;
  return (
    <>
      <Stack gap="2">
        {report.stopped ? <FormError>{t('stopped')}</FormError> : <Heading>{t('finished')}</Heading>}
        <Counts counts={countsOf(report)} />
        <NewDepartments paths={newDepartments} />
        {added > 0 && advice && <Muted>{advice}</Muted>}
      </Stack>
      {invalidCount > 0 && (
        <Section title={t('rejected')} action={<DownloadToFix into={into} id={id} />}>
          <RowList
            files={into.files}
            label={t('rejected')}
            rows={rows.filter(({ outcome }) => outcome === 'rejected')}
          />
        </Section>
      )}
    </>
  );
}

/** What another vendor's server says of an import. It has a code of its own, inside the envelope's. */
export function PlainReport({ result }: { result: PlainImportResult }) {
  const t = useText(importMessages);
  const { code, validCount, invalidCount, messageList } = result;
  const [shown, more] = useFirst(messageList ?? [], 20, 100);
  return (
    <Stack gap="2">
      {isSuccess(code) ? (
        <Heading>{t('finished')}</Heading>
      ) : (
        <FormError>{common.t('systemError')}</FormError>
      )}
      <Counts counts={{ saved: validCount, rejected: invalidCount }} />
      {shown.length > 0 && (
        <Items aria-label={t('rejected')}>
          {shown.map((message, at) => (
            <li key={at}>{message}</li>
          ))}
        </Items>
      )}
      {more}
    </Stack>
  );
}
