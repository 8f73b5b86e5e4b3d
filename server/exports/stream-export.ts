import { setImmediate } from 'node:timers/promises';
import type { Values } from '#contract/fields/values';
import type { FileFormat } from '#contract/files';
import { limits } from '#contract/limits';
import { datedTitle } from '#contract/sheets/export';
import { batches } from '../db/batches';
import type { Db } from '../db/schema';
import { StreamedFile } from '../http/downloads';
import type { ReadCall, SignedInCall } from '../http/route';
import { tooManyRequests } from '../refusal';
import type { OutputSheet } from '../spreadsheets/output-sheet';
import { streamedSpreadsheet } from '../spreadsheets/write-sheets';
import { loggedExport } from './logged-export';
import type { Selection } from './selection';

const retryAfterSeconds = 10;

/** If more cells are alive at once, V8 takes them for long-lived, and lets 100 MB of them pile up. */
const rowsInChunk = 25;

/** The exports under way, for each server in this process. */
const underWay = new WeakMap<Db, Set<{ userId: string }>>();

/** Returns the function that gives the place back. Nobody waits for one: an export lasts as long as its download. */
function takePlace({ db, actor }: SignedInCall) {
  const places = underWay.get(db) ?? new Set();
  const own = [...places].filter(({ userId }) => userId === actor.id);
  if (places.size >= limits.exportsAtOnce || own.length >= limits.exportsOfUser) {
    throw tooManyRequests(
      {
        en: `${limits.exportsAtOnce} exports can run at once, and ${limits.exportsOfUser} for one person. Try again when one has ended`,
        zh: `最多可同时进行 ${limits.exportsAtOnce} 个导出，每人 ${limits.exportsOfUser} 个，请稍后再试`,
      },
      retryAfterSeconds,
    );
  }
  const place = { userId: actor.id };
  underWay.set(db, places.add(place));
  return () => places.delete(place);
}

export type ExportedFile = ReturnType<typeof streamedSpreadsheet>;

interface Export<Row> extends Pick<OutputSheet, 'name' | 'columns'> {
  /** For the log: the record that the whole list is about, if there is one. */
  recordId?: string;
  selection: Selection<Row>;
  cellsOf: (row: Row) => string[] | Promise<string[]>;
  /** Puts the spreadsheet inside another file, which is sent in its place. */
  wrap?: (sheet: ExportedFile) => ExportedFile;
}

/** A list as a file, of which only a batch or two is in memory at a time. The log gets the filters in `query`. */
export async function streamExport<Row>(
  call: ReadCall,
  query: Values & { format: FileFormat; tz?: string | undefined },
  { recordId, selection, cellsOf, wrap = (file) => file, ...sheet }: Export<Row>,
) {
  const { format, tz } = query;
  const givePlaceBack = takePlace(call);
  const {
    total,
    batches: loaded,
    release,
  } = await selection().catch((error: unknown) => {
    givePlaceBack();
    throw error;
  });

  async function* rows() {
    for await (const batch of loaded) {
      for (const some of batches(batch, rowsInChunk)) {
        const cells: string[][] = [];
        for (const row of some) cells.push(await cellsOf(row));
        yield cells;
      }
      // SQLite never waits, so without this no other request would be noticed.
      await setImmediate();
    }
  }

  const file = wrap(
    streamedSpreadsheet(datedTitle(sheet.name, call.now, tz), format, [{ ...sheet, rows: rows() }]),
  );
  file.content.once('close', () => {
    givePlaceBack();
    // Nobody is left to tell if that fails.
    release?.().catch(() => {});
  });

  // Before the first byte, so that cutting a download short does not hide it. What cannot be logged is not sent.
  const after = loggedExport(total, file.name.replace(/.*\./, ''), query);
  await call.log({ recordId: recordId ?? null, after }).catch((error: unknown) => {
    file.content.destroy();
    throw error;
  });
  return new StreamedFile(file);
}
