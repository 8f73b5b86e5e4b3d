import { Button, Spinner } from '@chakra-ui/react';
import { Download, FileSpreadsheet, FileText } from 'lucide-react';
import type { FileFormat } from '#contract/files';
import { serverHas } from '@/api/features';
import { common } from '@/i18n/common';
import { defineMessages, useText } from '@/i18n/messages';
import { useIsOffline } from '@/offline/react';
import { Menu, MenuItem } from '@/ui/menu';
import { disabledBy } from './row-controls';
import { useDownload } from './use-download';

const messages = defineMessages('export', {
  export: ['Export', '导出'],
  xlsx: ['Excel workbook (xlsx)', 'Excel 工作簿（xlsx）'],
  csv: ['Plain text (CSV)', '纯文本（CSV）'],
});

/** A list's filters and order, for all its pages, with times in the viewer's zone. */
export const exportQuery = <Query extends { pageNum: number; pageSize: number }>(
  { pageNum: _page, pageSize: _size, ...filters }: Query,
  format: FileFormat | undefined,
) => ({ ...filters, format, tz: new Intl.DateTimeFormat().resolvedOptions().timeZone });

/** Gives no format to a server that offers no choice of one. */
export function ExportButton({ fetch }: { fetch: (format?: FileFormat) => Promise<File> }) {
  const t = useText(messages);
  const offline = useIsOffline();
  const { busy, start } = useDownload();
  const choosing = serverHas('spreadsheets');

  const button = (
    <Button
      aria-busy={busy}
      onClick={choosing ? undefined : () => start(fetch)}
      {...disabledBy(offline && common.t('needsConnection'))}
    >
      {busy ? <Spinner /> : <Download />}
      {t('export')}
    </Button>
  );
  if (!choosing) return button;
  return (
    <Menu trigger={button}>
      <MenuItem
        icon={FileSpreadsheet}
        label={t('xlsx')}
        disabled={busy}
        onSelect={() => start(() => fetch('xlsx'))}
      />
      <MenuItem icon={FileText} label={t('csv')} disabled={busy} onSelect={() => start(() => fetch('csv'))} />
    </Menu>
  );
}
