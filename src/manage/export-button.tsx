import { Button, Spinner } from '@chakra-ui/react';
import { Download, FileSpreadsheet, FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileFormat } from '#contract/files';
import { CancelDownload } from '@/actions/download-button';
import { useDownload } from '@/actions/use-download';
import { serverHas } from '@/api/features';
import type { SendOptions } from '@/api/transport';
import { common } from '@/i18n/common';
import { defineMessages, useText } from '@/i18n/messages';
import { useIsOffline } from '@/offline/react';
import { Menu, MenuItem } from '@/ui/menu';

const messages = defineMessages('export', {
  export: ['Export', '导出'],
  xlsx: ['Excel workbook (xlsx)', 'Excel 工作簿（xlsx）'],
  csv: ['Plain text (CSV)', '纯文本（CSV）'],
});

/** A list's filters and order, for all its pages, with times in the viewer's zone. */
export const exportQuery = <Query extends object>(
  { pageNum: _page, pageSize: _size, ...filters }: Query & { pageNum?: number; pageSize?: number },
  format: FileFormat | undefined,
) => ({ ...filters, format, tz: new Intl.DateTimeFormat().resolvedOptions().timeZone });

/** What a further item of the menu needs. */
export interface ExportChoice {
  start: ReturnType<typeof useDownload>['start'];
  disabled: string | boolean;
}

interface Props {
  /** Gets no format from a server that offers no choice of one. Hands `options` to its call. */
  fetch: (format: FileFormat | undefined, options: SendOptions) => Promise<File>;
  /** Writes the CSV without a network, if the list is on the device. */
  fromDevice?: ((signal: AbortSignal) => Promise<File>) | undefined;
  /** Draws further items, which need a connection. */
  more?: ((choice: ExportChoice) => ReactNode) | undefined;
}

export function ExportButton({ fetch, fromDevice, more }: Props) {
  const t = useText(messages);
  const offline = useIsOffline();
  const download = useDownload();
  const { busy } = download;
  const needsConnection = offline && common.t('needsConnection');
  const whyNot = !fromDevice && needsConnection;
  const start = (format?: FileFormat) =>
    download.start((options) =>
      offline && fromDevice ? fromDevice(options.signal) : fetch(format, options),
    );
  const choosing = serverHas('spreadsheets');

  const button = (
    <Button
      aria-busy={busy}
      onClick={choosing ? undefined : () => start()}
      disabled={Boolean(whyNot)}
      title={whyNot || undefined}
    >
      {busy ? <Spinner /> : <Download />}
      {t('export')}
    </Button>
  );
  return (
    <>
      {choosing ? (
        <Menu trigger={button}>
          <MenuItem
            icon={FileSpreadsheet}
            label={t('xlsx')}
            disabled={needsConnection || busy}
            onSelect={() => start('xlsx')}
          />
          <MenuItem icon={FileText} label={t('csv')} disabled={busy} onSelect={() => start('csv')} />
          {more?.({ start: download.start, disabled: needsConnection || busy })}
        </Menu>
      ) : (
        button
      )}
      <CancelDownload {...download} />
    </>
  );
}
