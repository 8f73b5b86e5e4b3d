import Papa from 'papaparse';
import { type Encoding, encodings } from '#contract/files';
import { limits } from '#contract/limits';
import { unguarded } from './formula-guard';
import { findHeader, type Layout, type Sheet, trimmed } from './table';
import { Unreadable } from './unreadable';

const delimiters = [',', ';', '\t', '|'];

function decode(bytes: Uint8Array, encoding: Encoding) {
  try {
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no Š, Œ or curly quotes.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: encoding === 'windows-1252' });
  } catch {
    const name = encodings[encoding];
    throw new Unreadable(
      {
        en: `The file is not ${name} text. Choose its encoding under Encoding in the import dialog, or send it as “encoding”. Chinese Excel saves CSV as GBK (gb18030)`,
        zh: `文件不是 ${name} 编码的文本。请在导入窗口的“编码”中选择正确的编码（接口参数为 encoding）。中文版 Excel 保存的 CSV 为 GBK（gb18030）`,
      },
      'encoding',
    );
  }
}

/** People type `a, "b, c"`, and the parser would take a quote after a space for plain text. */
const tightQuotes = (text: string, delimiter: string) =>
  text.replaceAll(new RegExp(`(?<=^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, 'gm'), '$1');

export function readCsv(bytes: Uint8Array, encoding: Encoding, layout: Layout): Sheet {
  const text = decode(bytes, encoding)
    .replaceAll(/\r\n?/g, '\n')
    // Excel obeys this line and does not count it as a row.
    .replace(/^sep=.\n/i, '');
  const parse = (delimiter: string, preview = 0) =>
    Papa.parse<string[]>(tightQuotes(text, delimiter), {
      delimiter,
      preview,
      newline: '\n',
      transform: (cell) => unguarded(trimmed(cell)),
    });

  // The header decides. Counting separators, as the library would, is misled by a title or a list of roles.
  const delimiter = delimiters.find((each) => findHeader(parse(each, limits.headerRows).data, layout));
  if (!delimiter) throw new Unreadable(layout.noHeader);

  const { data, errors } = parse(delimiter);
  if (errors[0]) {
    const row = (errors[0].row ?? 0) + 1;
    throw new Unreadable({
      en: `Row ${row} has a quotation mark that is out of place or never closed`,
      zh: `第 ${row} 行的引号位置不对或没有闭合`,
    });
  }
  return { name: '', rows: data, delimited: true };
}
