import { type Expression, sql, type SqlBool } from 'kysely';
import type { Values } from '#contract/fields/values';
import type { FileFormat } from '#contract/files';
import { exportedRow, exportedSheet } from '#contract/sheets/export';
import type { ListFiles } from '#contract/sheets/list-files';
import { whereAll } from '../db/paging';
import type { Tables } from '../db/schema';
import { type ReadCall, streamed } from '../http/route';
import type { ListQuery, ListTable } from '../records/table';
import { type Selection, selectionOf } from './selection';
import { streamExport } from './stream-export';
import { loadVocabulary } from './vocabulary';

/** The query has the filters and the order of the list's page. */
export interface ExportCall extends ReadCall {
  params: Partial<Record<string, string>>;
  query: Values & Pick<ListQuery, 'keywords' | 'field' | 'direction'> & { format: FileFormat; tz?: string };
}

/** `names` are those of the users and records that it refers to. */
type Row = Values & { names?: Partial<Record<string, string>> | undefined };

/**
 * Serves the export of a described list.
 * @example exportRoute(itemFiles, (call) => tableSelection(call, itemTable))
 */
export const exportRoute = (files: ListFiles, select: (call: ExportCall) => Selection<Row>) =>
  streamed(files.api.export, async (given) => {
    const call = given as ExportCall;
    const vocabulary = await loadVocabulary(call.db, files.exported);
    const readerOf = ({ names }: Row = {}) =>
      vocabulary.readerFor(call.language, call.query.tz, (id) => names?.[id]);
    return streamExport(
      call,
      { ...call.params, ...call.query },
      {
        ...exportedSheet(files, readerOf()),
        selection: select(call),
        cellsOf: (row) => exportedRow(files, row, readerOf(row)),
      },
    );
  });

/** What all the pages of a list show the caller. `conditions` narrow it further than the query does. */
export function tableSelection<Listed extends Values & { id: string }, Name extends keyof Tables>(
  { db, query }: ExportCall,
  table: ListTable<Listed, Name>,
  ...conditions: Expression<SqlBool>[]
) {
  const visible = whereAll(table.all(db), ...conditions);
  return selectionOf(db, table.inOrder(table.matching(visible, query), query), async (ids) => {
    const rows = await visible.where(sql<SqlBool>`id in (${sql.join(ids)})`).execute();
    return rows.map(table.present);
  });
}
