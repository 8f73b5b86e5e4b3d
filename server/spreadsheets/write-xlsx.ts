// The least that makes a workbook (ECMA-376), written as a stream. Each text stands in its cell: the usual table of
// shared texts would have to be held until the end.
import { PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { batchesOf, type OutputSheet } from './output-sheet';
import { lettersOf } from './sheet';

const schemas = 'http://schemas.openxmlformats.org';
const linkTypes = `${schemas}/officeDocument/2006/relationships`;
const namespace = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Places in `cellXfs` below. The text format keeps `00123` as it is when someone edits the cell. */
const style = { text: 1, heading: 2 };
const font = '<sz val="11"/><name val="Calibri"/>';
const styles = `<styleSheet ${namespace}>
<fonts><font>${font}</font><font><b/>${font}</font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf numFmtId="0" fontId="0"/><xf numFmtId="49" fontId="0" applyNumberFormat="1"/><xf numFmtId="0" fontId="1" applyFont="1"/></cellXfs>
</styleSheet>`;

/** XML cannot hold most control characters. A workbook writes `_x000B_` for one, so that must be escaped too. */
const escaped = (text: string) =>
  text.replaceAll(/[&<>"]|(?![\t\n])[\p{Cc}\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4}_)/gu, (mark) => {
    const code = mark.charCodeAt(0).toString(16).toUpperCase();
    return '&<>"'.includes(mark) ? `&#x${code};` : `_x${code.padStart(4, '0')}_`;
  });

/** A spreadsheet shows a longer number with an exponent or rounded, and saves it so as CSV. */
const isShownWhole = (text: string) => /^-?\d+(\.\d+)?$/.test(text) && text.length <= 11;

function textCell(place: string, text: string, look: number) {
  if (!text) return `<c r="${place}" s="${look}"/>`;
  const space = text === text.trim() ? '' : ' xml:space="preserve"';
  return `<c r="${place}" s="${look}" t="inlineStr"><is><t${space}>${escaped(text)}</t></is></c>`;
}

async function* sheetXml(sheet: OutputSheet) {
  const { columns, spareRows = 0 } = sheet;
  let number = 0;
  function rowXml(cells: readonly string[]) {
    const look = ++number === 1 ? style.heading : style.text;
    const written = cells.map((text, at) =>
      columns[at]?.isNumeric && isShownWhole(text)
        ? `<c r="${lettersOf(at)}${number}"><v>${text}</v></c>`
        : textCell(lettersOf(at) + number, text, look),
    );
    return `<row r="${number}">${written.join('')}</row>`;
  }

  const widths = columns.map(
    ({ width }, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  yield `${declaration}<worksheet ${namespace}><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join('')}</cols><sheetData>${rowXml(columns.map(({ heading }) => heading))}`;
  for await (const rows of batchesOf(sheet)) yield rows.map(rowXml).join('');
  yield Array.from({ length: spareRows }, () => rowXml(columns.map(() => ''))).join('');
  yield '</sheetData></worksheet>';
}

/** Excel refuses a whole workbook for a tab whose name is long or has one of these marks. */
const tabName = (name: string) => escaped(name.replaceAll(/[[\]:*?/\\']/g, ' ').slice(0, 31));

const sheetPath = (at: number) => `worksheets/sheet${at + 1}.xml`;

/** By path, all the parts but the sheets. */
function frameOf(sheets: readonly OutputSheet[]) {
  const linked = [
    ...sheets.map((_, at) => ({ kind: 'worksheet', path: sheetPath(at) })),
    { kind: 'styles', path: 'styles.xml' },
  ];
  const links = (parts: typeof linked) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">${parts
      .map(
        ({ kind, path }, at) =>
          `<Relationship Id="rId${at + 1}" Type="${linkTypes}/${kind}" Target="${path}"/>`,
      )
      .join('')}</Relationships>`;
  const types = [{ kind: 'sheet.main', path: 'workbook.xml' }, ...linked].map(
    ({ kind, path }) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`,
  );
  const tabs = sheets.map(
    ({ name }, at) => `<sheet name="${tabName(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );

  return {
    '[Content_Types].xml': `<Types xmlns="${schemas}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>${types.join('')}</Types>`,
    '_rels/.rels': links([{ kind: 'officeDocument', path: 'xl/workbook.xml' }]),
    'xl/workbook.xml': `<workbook ${namespace} xmlns:r="${linkTypes}">
<bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': links(linked),
    'xl/styles.xml': styles,
  };
}

/** A workbook's bytes. If a sheet's rows fail, so does this, before the directory without which no zip opens. */
export async function* xlsxChunks(sheets: readonly OutputSheet[]): AsyncGenerator<Buffer> {
  const zip = new ZipFile();
  const output = new PassThrough();
  zip.outputStream.pipe(output);
  const fail = (error: Error) => output.destroy(error);
  zip.on('error', fail);

  for (const [path, xml] of Object.entries(frameOf(sheets)))
    zip.addBuffer(Buffer.from(declaration + xml), path);
  const sources = sheets.map((sheet) =>
    Readable.from(sheetXml(sheet), { objectMode: false }).on('error', fail),
  );
  for (const [at, source] of sources.entries()) zip.addReadStream(source, `xl/${sheetPath(at)}`);
  zip.end();
  try {
    yield* output;
  } finally {
    for (const source of sources) source.destroy();
  }
}
