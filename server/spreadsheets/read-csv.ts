import Papa from 'papaparse';
import { type Encoding, encodings } from '#contract/files';
import { limits } from '#contract/limits';
import { trimPasted } from '#contract/text/clean';
import { unguarded } from './formula-guard';
import { findHeader } from './header';
import { headingMatcher } from './headings';
import type { Sheet } from './sheet';
import type { Layout } from './table';
import { tooManyRows, Unreadable } from './unreadable';

const delimiters = [',', ';', '\t', '|'];

function decode(bytes: Uint8Array, encoding: Encoding) {
  try {
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no Š, Œ or curly quotes.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: encoding === 'windows-1252' });
  } catch {
    const name = encodings[encoding];
    throw new Unreadable(
      {
        en: `The file is not ${name} text. Choose its encoding under Encoding in the import dialog. Chinese Excel saves CSV as GBK`,
        zh: `文件不是 ${name} 编码的文本。请在导入窗口的“编码”中选择正确的编码。中文版 Excel 保存的 CSV 为 GBK`,
      },
      'encoding',
    );
  }
}

/** People type `a, "b, c"`, and the parser would take a quote after a space for plain text. */
const tightQuotes = (text: string, delimiter: string) =>
  text.replaceAll(new RegExp(`(?<=^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, 'gm'), '$1');

/** Up to here a file is read to its end, so that the refusal can say how many rows it has. */
const rowsWorthCounting = 2 * limits.importRows;

function rowsOf(text: string, options: Papa.ParseConfig<string[]>, mostRows: number) {
  const rows: string[][] = [];
  // A spreadsheet can save a million empty rows.
  const empty: string[] = [];
  let filled = 0;
  Papa.parse<string[]>(text, {
    ...options,
    step({ data, errors }) {
      const row = rows.push(data.some(Boolean) ? data : empty);
      if (errors.length > 0) {
        throw new Unreadable({
          en: `Row ${row} has a quotation mark that is out of place or never closed`,
          zh: `第 ${row} 行的引号位置不对或没有闭合`,
        });
      }
      if (rows.at(-1) !== empty && ++filled > rowsWorthCounting)
        throw tooManyRows(rowsWorthCounting, mostRows, '+');
    },
  });
  return rows;
}

export function readCsv(bytes: Uint8Array, encoding: Encoding, layout: Layout): Sheet {
  const text = decode(bytes, encoding)
    .replaceAll(/\r\n?/g, '\n')
    // Excel obeys this line and does not count it as a row.
    .replace(/^sep=.\n/i, '');
  const options = (delimiter: string): Papa.ParseConfig<string[]> => ({
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text before it looks at the first row.
    fastMode: false,
    transform: (cell) => unguarded(trimPasted(cell)),
  });
  const firstRows = (delimiter: string) =>
    Papa.parse<string[]>(tightQuotes(text, delimiter), { ...options(delimiter), preview: limits.headerRows })
      .data;

  // The header decides. Counting separators, as the library would, is misled by a title or a list of roles.
  const matchesOf = headingMatcher(layout.targets);
  const { delimiter } = delimiters
    .map((each) => ({ delimiter: each, ...findHeader(firstRows(each), matchesOf) }))
    .reduce((best, next) => ((next.named - best.named || next.filled - best.filled) > 0 ? next : best));

  const rows = rowsOf(tightQuotes(text, delimiter), options(delimiter), layout.mostRows);
  return { name: '', rows, delimited: true };
}
