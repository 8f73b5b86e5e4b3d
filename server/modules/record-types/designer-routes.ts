import { limits } from '#contract/limits';
import { permissionOfType } from '#contract/records/names';
import { type ReadSheet, designerApi } from '#contract/type-designer';
import { preparedWrite, read } from '../../http/route';
import { fieldsOf } from '../../http/uploads';
import { inTurn } from '../../imports/routes';
import { guideName } from '../../imports/template';
import { readTable } from '../../spreadsheets/spreadsheets';
import { rowIn, type Table } from '../../spreadsheets/table';
import { grantsOf } from './grants';
import { guessKind } from './guess-kind';

function described({ rows, columns, ...layout }: Table): ReadSheet {
  const lines = rows.map((json) => rowIn(json).cells);
  const cellsAt = (at: number) => lines.map((cells) => cells[at] ?? '');
  return {
    ...layout,
    rows: rows.length,
    columns: columns.flatMap(({ key, letter, heading, samples, at, isSecret }) =>
      isSecret ? [] : { key, letter, heading, samples, ...guessKind(heading, cellsAt(at)) },
    ),
    secretColumns: columns.filter(({ isSecret }) => isSecret).map(({ heading }) => heading),
  };
}

/** No type has an empty key, so no role holds anything of this one. */
const unsaved = { actions: ['query'], permission: (action: string) => permissionOfType('', action) };

export const designerRoutes = [
  read(designerApi.roles, (call) => grantsOf(call, unsaved)),
  preparedWrite(designerApi.columns, async (call) => {
    const file = await call.upload();
    const { mapping = {} } = fieldsOf(file, designerApi.columns.upload.fields);
    const layout = {
      targets: [],
      keepsEveryColumn: true,
      mapping,
      mostRows: limits.importRows,
      notLists: [guideName.en, guideName.zh],
    };
    const sheet = await inTurn(async () => described(await readTable(file, call.query.encoding, layout)));
    return () => Promise.resolve(sheet);
  }),
];
