import { v7 as uuid } from 'uuid';
import { isEmpty, type Values } from '#contract/fields/values';
import { say } from '#contract/language';
import { logApi } from '#contract/logs';
import { csvHeader, csvLine, csvType } from '#contract/sheets/csv';
import { datedTitle, exportedRow, exportedSheet } from '#contract/sheets/export';
import type { ListFiles } from '#contract/sheets/list-files';
import { isOffered } from '@/api/features';
import { currentLanguage, defineMessages } from '@/i18n/messages';
import { syncer } from '@/offline/device';
import { eachInSlices } from '@/offline/lists/slices';
import type { Identified, Marked } from '@/offline/overlay';
import { toast } from '@/ui/toast';
import { loadSheetReader } from './device-vocabulary';

const messages = defineMessages('device-export', {
  stored: ['Exported from this device, as of its last sync', '已从本设备导出，数据截至上次同步'],
  noting: ['Log the export of {{name}}', '记录导出：{{name}}'],
  unsent: [
    'Exported from this device, with its changes that have not been sent',
    '已从本设备导出，包含尚未发送的修改',
  ],
});

/** Encoding a whole large file at once would hold up the page. */
const linesInPart = 1000;

/** The list keeps such a row, with a mark that a file has no room for. */
const isBeingDeleted = ({ pending }: Marked<Identified>) => pending?.action === 'delete' && !pending.parked;

/** The server does not see this export, so its entry for the log waits in the outbox. */
async function queueLogEntry({ list }: ListFiles, rows: number, query: object) {
  const { noteExport } = logApi;
  if (!isOffered(noteExport)) return;
  const filters = Object.fromEntries(
    Object.entries(query).filter(([name, value]) => !isEmpty(value) && !/^page(Num|Size)$/.test(name)),
  );
  const language = currentLanguage();
  await syncer().submit([
    {
      resource: 'logs',
      recordId: uuid(),
      action: 'update',
      method: noteExport.method,
      path: noteExport.path,
      body: { resource: list.resource, rows, filters },
      sets: {},
      isFinal: true,
      context: {},
      label: messages.t('noting', { name: say(list.name, language) }),
      needs: [],
      language,
    },
  ]);
}

/** The CSV that the server would write of these rows, once their unsent changes have reached it. `query` is what found them. */
export async function exportFromDevice(
  files: ListFiles,
  rows: readonly Marked<Values & Identified>[],
  query: object,
  signal: AbortSignal,
) {
  const readerFor = await loadSheetReader(files.exported, rows, signal);
  const { name, columns } = exportedSheet(files, readerFor({}));
  const parts = [new Blob([csvHeader(columns)])];
  const lines: string[] = [];
  const kept = rows.filter((row) => !isBeingDeleted(row));
  await eachInSlices(
    kept,
    (row) => {
      lines.push(csvLine(exportedRow(files, row, readerFor(row))));
      if (lines.length === linesInPart) parts.push(new Blob([lines.splice(0).join('')]));
    },
    { signal },
  );

  await queueLogEntry(files, kept.length, query);
  toast('info', messages.t(rows.some(({ pending }) => pending) ? 'unsent' : 'stored'));
  const title = datedTitle(name, Date.now(), readerFor({}).timeZone);
  return new File([...parts, lines.join('')], `${title}.csv`, { type: csvType });
}
