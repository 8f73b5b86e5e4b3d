import { type Expression, sql, type SqlBool } from 'kysely';
import { v5 as namedUuid, v7 as uuid } from 'uuid';
import { schemaOf } from '#contract/fields/schema';
import type { Values } from '#contract/fields/values';
import { holds } from '#contract/permissions';
import { idField, type ListFiles } from '#contract/sheets/list-files';
import { attempt } from '../db/attempt';
import { claimId } from '../db/changes';
import { textOf } from '../files/sheet';
import type { WriteCall } from '../http/route';
import type { ListEngine } from '../records/engine';
import { Refusal } from '../refusal';
import type { Importer, Line, Run, StoredRow } from './importer';
import { foldedKey } from './look-up';

/** Each row takes a few queries of its own. */
export const rowsSavedSingly = 100;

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

  /** A list without a key. A new record's id follows from its row, so that the same file again adds nothing twice. */
  async function findById(call: WriteCall, lines: readonly Line[], { fingerprint }: Run) {
    const givenId = ({ cells }: Line) => foldedKey(textOf(cells.id));
    const newIdOf = (line: Line) => {
      const origin = givenId(line) ? [call.actor.id, givenId(line)] : [fingerprint, line.number];
      return namedUuid(JSON.stringify([list.resource, ...origin]), namedUuid.URL);
    };
    const ids = [...lines.map(newIdOf), ...(maySee(call) ? lines.map(givenId) : [])];
    const found = new Map((await rowsWhere(call, 'id', ids)).map((row) => [row.id, row]));
    return (line: Line) => {
      const newId = newIdOf(line);
      const stored = found.get(givenId(line)) ?? found.get(newId);
      return { key: stored?.id ?? newId, stored, newId };
    };
  }

  /** The id of a record that was deleted is never used again. */
  const freeId = (call: WriteCall, wanted: string | undefined) =>
    claimId(call.db, list.resource, wanted).catch((error: unknown) => {
      if (error instanceof Refusal) return uuid();
      throw error;
    });

  return {
    batchRows: rowsSavedSingly,
    find: key === idField ? findById : findByKey,
    saver: (call) => ({
      put: (form, { stored, newId }) =>
        attempt(call, async (part) => {
          if (stored) await records.update(part, stored, form);
          else await create(part, { ...form, id: await freeId(part, newId) });
        }),
    }),
  };
}
