import { sql } from 'kysely';
import { v5 as namedUuid } from 'uuid';
import type { Field } from '#contract/fields/kinds';
import { schemaOf } from '#contract/fields/schema';
import type { Values } from '#contract/fields/values';
import { holds } from '#contract/permissions';
import { tableOf } from '#contract/records/registry';
import { idField, type ListFiles } from '#contract/sheets/list-files';
import { attempt } from '../db/attempt';
import type { WriteCall } from '../http/route';
import { textOf } from '../spreadsheets/sheet';
import { foldedKey } from './cells/look-up';
import type { Importer, Line, Run, StoredRow } from './importer';

/** Each row takes a few queries of its own. */
export const rowsSavedSingly = 100;

const idFrom = (text: string) => namedUuid(text, namedUuid.URL);

/** How an import reaches the records of a list. */
export interface ImportedList<Row> {
  /** Those that the caller sees whose id, or whose folded text in `field`, is one of these. Each batch starts with it. */
  among(call: WriteCall, field: Field, values: readonly string[]): Promise<Row[]>;
  create(call: WriteCall, body: Values): Promise<unknown>;
  update(call: WriteCall, stored: Row, form: Values): Promise<unknown>;
}

/** Imports a list whose rows are each saved as their form would be, rules and all. */
export function recordImporter<Row extends StoredRow>(
  records: ImportedList<Row>,
  { list, key }: ListFiles,
): Importer<Row> {
  const keySchema = schemaOf(key);

  /** Without the permission to list them, "unchanged" would confirm a guess at a record. Such a row counts as new. */
  const maySee = ({ actor }: WriteCall) => holds(actor, list.access);

  async function findByKey(call: WriteCall, lines: readonly Line[]) {
    const keyOf = ({ cells }: Line) => {
      const text = textOf(cells[key.id]);
      return foldedKey((keySchema.safeParse(text).data as string | undefined) ?? text);
    };
    const found = await records.among(call, key, maySee(call) ? lines.map(keyOf) : []);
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
      .where(
        'id',
        'not in',
        sql<string>`(select id from ${sql.table(tableOf(list))} where id in (${sql.join(ids)}))`,
      )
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
    const found = new Map((await records.among(call, idField, ids)).map((row) => [row.id, row]));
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
          else await records.create(part, { ...form, id: newId });
        }),
    }),
  };
}
