import type { FileFormat } from '#contract/files';
import { say } from '#contract/language';
import { rosterFields } from '#contract/user-files';
import { spreadsheet } from '../../files/spreadsheets';
import type { SignedInCall } from '../../http/route';
import { outputColumns } from './columns';
import { rejectedRowsOf } from './progress';
import { reasonsOf } from './report';

/** A roster of an import's bad rows. The next import ignores the two columns that explain them. */
export async function exportRejected(call: SignedInCall, id: string, format: FileFormat) {
  const { language } = call;
  const rejected = await rejectedRowsOf(call, id);
  const name = say({ en: 'Rows-to-fix', zh: '待修正的行' }, language);
  return spreadsheet(name, format, {
    name,
    columns: [
      ...outputColumns(language),
      { heading: say({ en: 'Row', zh: '原行号' }, language), width: 8 },
      { heading: say({ en: 'Problem', zh: '问题' }, language), width: 80 },
    ],
    rows: rejected.map((row) => [
      ...rosterFields.map((field) => row.values[field] ?? ''),
      String(row.row),
      reasonsOf(row, language),
    ]),
  });
}
