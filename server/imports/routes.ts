import type { Values } from '#contract/fields/values';
import type { ListFiles } from '#contract/sheets/list-files';
import { preparedWrite, read, type Route, type SignedInCall } from '../http/route';
import { fieldsOf } from '../http/uploads';
import { oneAtATime } from '../spreadsheets/one-at-a-time';
import { checkRights, importFile } from './import';
import type { Importer, StoredRow } from './importer';
import { progressOf } from './progress';
import { rowsToFix } from './rows-to-fix';
import { templateOf } from './template';

// An import holds all its rows in memory until it ends.
export const inTurn = oneAtATime();

/**
 * The calls that import a list: its template, the import, its progress and its bad rows. `defaultsIn` is for a list
 * whose import takes defaults in its query.
 */
export function importRoutes<Row extends StoredRow>(
  files: ListFiles,
  importerFor: (
    call: SignedInCall & { params: Record<string, string> },
  ) => Importer<Row> | Promise<Importer<Row>>,
  defaultsIn: (query: Values) => Values = () => ({}),
): Route[] {
  const { api } = files;
  return [
    read(api.template, async (call) =>
      templateOf(call, { ...(await importerFor(call)), files }, call.query.format, call.query.tz),
    ),
    read(api.progress, (call) => progressOf(call, call.params.id)),
    read(api.rejected, (call) => rowsToFix(call, files, call.params.id, call.query.format)),

    preparedWrite(api.import, async (call) => {
      const { query } = call;
      checkRights(call.actor, files, query);
      const importer = { ...(await importerFor(call)), files };
      const file = await call.upload();
      const { mapping } = fieldsOf(file, api.import.upload.fields);
      const request = { ...query, file, mapping, defaults: defaultsIn(query) };
      checkRights(call.actor, files, request);
      return inTurn(() => importFile(call, importer, request));
    }),
  ];
}
