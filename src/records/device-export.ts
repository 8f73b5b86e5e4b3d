import type { Values } from '#contract/fields/values';
import { csvHeader, csvLine, csvType } from '#contract/sheets/csv';
import { datedTitle, exportedRow, exportedSheet } from '#contract/sheets/export';
import type { ListFiles } from '#contract/sheets/list-files';
import { defineMessages } from '@/i18n/messages';
import { eachInSlices } from '@/offline/lists/slices';
import type { Identified, Marked } from '@/offline/overlay';
import { toast } from '@/ui/toast';
import { loadSheetReader } from './device-vocabulary';

const messages = defineMessages('device-export', {
  stored: ['Exported from this device, as of its last sync', '已从本设备导出，数据截至上次同步'],
  unsent: [
    'Exported from this device, with its changes that have not been sent',
    '已从本设备导出，包含尚未发送的修改',
  ],
});

/** Encoding a whole large file at once would hold up the page. */
const linesInPart = 1000;

/** The list keeps such a row, with a mark that a file has no room for. */
const isBeingDeleted = ({ pending }: Marked<Identified>) => pending?.action === 'delete' && !pending.parked;

/** The CSV that the server would write of these rows, once their unsent changes have reached it. */
export async function exportFromDevice(
  files: ListFiles,
  rows: readonly Marked<Values & Identified>[],
  signal: AbortSignal,
) {
  const readerFor = await loadSheetReader(files.exported, rows, signal);
  const { name, columns } = exportedSheet(files, readerFor({}));
  const parts = [new Blob([csvHeader(columns)])];
  const lines: string[] = [];
  await eachInSlices(
    rows,
    (row) => {
      if (!isBeingDeleted(row)) lines.push(csvLine(exportedRow(files, row, readerFor(row))));
      if (lines.length === linesInPart) parts.push(new Blob([lines.splice(0).join('')]));
    },
    { signal },
  );

  toast('info', messages.t(rows.some(({ pending }) => pending) ? 'unsent' : 'stored'));
  const title = datedTitle(name, Date.now(), readerFor({}).timeZone);
  return new File([...parts, lines.join('')], `${title}.csv`, { type: csvType });
}
