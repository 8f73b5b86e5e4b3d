import { PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import type { Attachments } from '#contract/fields/attachments';
import { say } from '#contract/language';
import { limits } from '#contract/limits';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { archiveOfType } from '#contract/sheets/archive';
import { exportedRow, exportedSheet } from '#contract/sheets/export';
import { bytesOf } from '../attachments/store';
import { countOf } from '../db/paging';
import type { Db } from '../db/schema';
import type { ExportCall } from '../exports/list-export';
import { type ExportedFile, streamExport } from '../exports/stream-export';
import { loadVocabulary } from '../exports/vocabulary';
import { streamed } from '../http/route';
import { ruleBroken } from '../refusal';
import { exportedRecords, recordsToExport } from './sheets';

interface Packed {
  id: string;
  path: string;
  size: number;
}

const onItsWay = { en: '(on its way)', zh: '（正在传送）' };

/** A name that every system takes for one file's, and none for a path. */
const safeName = (name: string) =>
  Array.from(name.replaceAll(/[\\/:*?"<>|,\p{Cc}\p{Cf}]/gu, '_'))
    .slice(-80)
    .join('')
    .replace(/[. ]+$/, '');

/** The spreadsheet, and then the files that its rows have named by the time it ends. They are stored as they are. */
async function* zipChunks(db: Db, sheet: ExportedFile, files: readonly Packed[]) {
  const zip = new ZipFile();
  const output = new PassThrough();
  zip.outputStream.pipe(output);
  const fail = (error: Error) => output.destroy(error);
  zip.on('error', fail);

  let source = sheet.content.on('error', fail);
  zip.addReadStream(source, safeName(sheet.name));
  source.once('end', () => {
    for (const { id, path, size } of files)
      zip.addReadStreamLazy(path, { size, compress: false }, (open) => {
        if (output.destroyed) return;
        source = Readable.from(bytesOf(db, id, 0, size), { objectMode: false }).on('error', fail);
        open(null, source);
      });
    zip.end();
  });
  try {
    yield* output;
  } finally {
    source.destroy();
  }
}

async function refuseTooMany(call: ExportCall, type: RecordType) {
  const records = recordsToExport(call, type).matching.clearSelect().select('records.id');
  const total = await countOf(call.db.selectFrom('attachments').where('recordId', 'in', records));
  if (total <= limits.exportFiles) return;
  const [count, limit] = [total, limits.exportFiles].map((number) => number.toLocaleString('en'));
  throw ruleBroken({
    en: `These records have ${count} files, and a zip holds ${limit} at most. Narrow the filters`,
    zh: `这些记录共有 ${count} 个文件，一个压缩包最多包含 ${limit} 个，请缩小筛选范围`,
  });
}

/** Serves a type's export with its files: a folder for each record, and a spreadsheet whose cells name their paths. */
export function archiveRoute(type: RecordType) {
  const archive = archiveOfType(type);
  return streamed(archive.api.export, async (given) => {
    const call = given as ExportCall;
    const { db, language, query } = call;
    await refuseTooMany(call, type);
    const vocabulary = await loadVocabulary(db, archive.exported);
    const readerOf = (row?: RecordRow) => vocabulary.readerFor(language, query.tz, (id) => row?.names?.[id]);
    const packed: Packed[] = [];

    /** Notes a row's files for the zip, and returns them under their paths in it. */
    function pack(row: RecordRow): Attachments {
      const folder = safeName(type.numberOf(row));
      const named = Object.entries(row.attachments ?? {}).map(([id, file], at) => {
        // Cameras give many photos one name.
        const path = `${folder}/${at + 1}-${safeName(file.name)}`;
        if (file.arrived) packed.push({ id, path, size: file.size });
        return [id, { ...file, name: file.arrived ? path : say(onItsWay, language) }] as const;
      });
      return Object.fromEntries(named);
    }

    return streamExport(call, query, {
      ...exportedSheet(archive, readerOf()),
      selection: exportedRecords(call, type),
      cellsOf: (row) => exportedRow(archive, row, { ...readerOf(row), files: pack(row) }),
      wrap: (sheet) => ({
        name: sheet.name.replace(/\w+$/, 'zip'),
        type: 'application/zip',
        content: Readable.from(zipChunks(db, sheet, packed), { objectMode: false }),
      }),
    });
  });
}
