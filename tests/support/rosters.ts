import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/node';
import writeWorkbook, { type SheetData } from 'write-excel-file/node';

export const samplePath = (name: string) => join(import.meta.dirname, '../samples', name);

export const sample = (name: string) => new File([readFileSync(samplePath(name))], name);

export const csv = (...lines: string[]) => new File([lines.join('\n')], 'users.csv');

/** A workbook with these sheets, named "Sheet 1" and so on. */
export async function xlsx(...sheets: SheetData[]) {
  const book = writeWorkbook(sheets.map((data, at) => ({ data, sheet: `Sheet ${at + 1}` })));
  return new File([await book.toBuffer()], 'users.xlsx');
}

/** The same workbook with its first sheet's XML edited, for what the writer cannot produce. */
export async function withSheetXml(file: File, edit: (xml: string) => string) {
  const parts = unzipSync(new Uint8Array(await file.arrayBuffer()));
  const path = 'xl/worksheets/sheet1.xml';
  return new File([zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) })], file.name);
}

/** A download's cells as another program reads them. An empty one is empty text. */
export async function cellsIn(file: File, sheet = 0) {
  if (file.name.endsWith('.csv')) return Papa.parse(await file.text(), { skipEmptyLines: true }).data;
  const sheets = await readWorkbook(Buffer.from(await file.arrayBuffer()));
  return sheets[sheet].data.map((row) => row.map((cell) => cell ?? ''));
}

/** The lines of a roster of new staff. */
export const staffLines = (count: number) => [
  'Username,Name,Roles,Department',
  ...Array.from({ length: count }, (_, at) => `person${at + 1},Person ${at + 1},STAFF,HQ`),
];
