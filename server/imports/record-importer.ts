import { type Expression, sql, type SqlBool } from 'kysely';
import { v5 as namedUuid } from 'uuid';
import { schemaOf } from '#contract/fields/schema';
import type { Values } from '#contract/fields/values';
import { holds } from '#contract/permissions';
import { idField, type ListFiles } from '#contract/sheets/list-files';
import { attempt } from '../db/attempt';
import { textOf } from '../files/sheet';
import type { WriteCall } from '../http/route';
import type { ListEngine } from '../records/engine';
import { idsWhere } from '../records/scope';
import type { Importer, Line, Run, StoredRow } from './importer';
import { foldedKey } from './look-up';

/** Each row takes a few queries of its own. */
export const rowsSavedSingly = 100;

const idFrom = (text: string) => namedUuid(text, namedUuid.URL);

interface Options {
  /** For a list whose file holds a part of it, such as the items of one dictionary. */
  within?: Expression<SqlBool>;
  create?: (call: WriteCall, body: Values) => Promise<unknown>;
}

/** Imports a list that the engine serves. Each row is saved as its form would be, rules and all. */
export function recordImporter<Row extends StoredRow>(
  records: ListEngine<Row>,
  { list, key }: ListFiles,
  { within, create = (call, body) => records.create(call, body) }: Options = {},
): Importer<Row & StoredRow> {
  const keySchema = schemaOf(key);

  async function rowsWhere(call: WriteCall, column: string, values: readonly string[]) {
    if (values.length === 0) return [];
    const isAmong = sql<SqlBool>`${sql.ref(column)} in (${sql.join(values)})`;
    const page = { pageNum: 1, pageSize: 2 * values.length };
    return (await records.page(call, page, isAmong, ...(within ? [within] : []))).list;
  }

  /** Without the permission to list them, "unchanged" would confirm a guess at a record. Such a row counts as new. */
  const maySee = ({ actor }: WriteCall) => holds(actor, list.access);

  async function findByKey(call: WriteCall, lines: readonly Line[]) {
    const keyOf = ({ cells }: Line) => {
      const text = textOf(cells[key.id]);
      return foldedKey((keySchema.safeParse(text).data as string | undefined) ?? text);
    };
    const found = await rowsWhere(call, `${key.id}Fold`, maySee(call) ? lines.map(keyOf) : []);
    const foundKeys = found.map((row) => foldedKey(String(row[key.id])));
    return (line: Line) => {
      const wanted = keyOf(line);
      const alike = found.filter((_, at) => foundKeys[at] === wanted);
      // Several are alike only if they predate the rule that they differ.
      const stored =
        alike.length > 1 ? alike.find((row) => row[key.id] === textOf(line.cells[key.id])) : alike[0];
      return { key: alike.length > 1 && stored ? stored.id : wanted, stored };
    };
  }

  /** For each id, itself or, if its record was deleted, the first in a fixed series after it whose record was not. */
  async function pastDeleted(call: WriteCall, ids: readonly string[]): Promise<string[]> {
    const gone = await call.db
      .selectFrom('changes')
      .select('id')
      .where('resource', '=', list.resource)
      .where('id', 'in', ids)
      .where('id', 'not in', idsWhere(list, sql<SqlBool>`id in (${sql.join(ids)})`))
      .execute();
    if (gone.length === 0) return [...ids];
    return pastDeleted(
      call,
      ids.map((id) => (gone.some((one) => one.id === id) ? idFrom(id) : id)),
    );
  }

  /** A list without a key. A new record's id follows from its row, so that the same file again adds nothing twice. */
  async function findById(call: WriteCall, lines: readonly Line[], { fingerprint }: Run) {
    const givenId = ({ cells }: Line) => foldedKey(textOf(cells.id));
    const origins = lines.map((line) =>
      givenId(line) ? [call.actor.id, givenId(line)] : [fingerprint, line.number],
    );
    const newIds = await pastDeleted(
      call,
      origins.map((origin) => idFrom(JSON.stringify([list.resource, ...origin]))),
    );
    const ids = [...newIds, ...(maySee(call) ? lines.map(givenId) : [])];
    const found = new Map((await rowsWhere(call, 'id', ids)).map((row) => [row.id, row]));
    return (line: Line) => {
      const newId = newIds[lines.indexOf(line)] ?? '';
      const stored = found.get(givenId(line)) ?? found.get(newId);
      return { key: stored?.id ?? newId, stored, newId };
    };
  }

  return {
    batchRows: rowsSavedSingly,
    find: key === idField ? findById : findByKey,
    saver: (call) => ({
      put: (form, { stored, newId }) =>
        attempt(call, async (part) => {
          if (stored) await records.update(part, stored, form);
          else await create(part, { ...form, id: newId });
        }),
    }),
  };
}
