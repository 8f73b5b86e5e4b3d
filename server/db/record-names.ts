import { sql } from 'kysely';
import type { Wording } from '#contract/language';
import { isTypeResource } from '#contract/records/names';
import { recordKinds, tableOf } from '#contract/records/registry';
import { batches } from './batches';
import type { Fields } from './merge';
import type { Db } from './schema';

/** The name that these fields give a record, in both languages; nothing if they do not hold it. */
export function nameIn(resource: string, fields: Fields | undefined): Wording | undefined {
  const { titleField = '', englishTitleField = '' } = recordKinds.get(resource) ?? {};
  const [zh, en] = [fields?.[titleField], fields?.[englishTitleField]];
  return typeof zh === 'string' ? { zh, en: (typeof en === 'string' && en) || zh } : undefined;
}

/** By id, the names of those of these records that exist. */
export async function namesOfRecords(db: Db, resource: string, ids: readonly string[]) {
  const names = new Map<string, Wording>();
  const kind = recordKinds.get(resource);
  if (!kind?.titleField || kind.table === null) return names;
  const isInJson = isTypeResource(resource);
  const wanted = isInJson ? ['content'] : [kind.titleField, kind.englishTitleField ?? []].flat();
  const columns = sql.join(wanted.map((column) => sql.ref(column)));
  for (const batch of batches(ids)) {
    const { rows } = await sql<Fields & { id: string }>`
      select id, ${columns} from ${sql.table(tableOf(kind))} where id in (${sql.join(batch)})`.execute(db);
    for (const row of rows) {
      const name = nameIn(resource, isInJson ? (JSON.parse(row.content as string) as Fields) : row);
      if (name) names.set(row.id, name);
    }
  }
  return names;
}

/** A stored record's name; nothing if it is gone. */
export const nameOfRecord = async (db: Db, resource: string, id: string) =>
  (await namesOfRecords(db, resource, [id])).get(id);
