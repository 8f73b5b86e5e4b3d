import { sql } from 'kysely';
import type { Wording } from '#contract/language';
import { isTypeResource } from '#contract/records/names';
import { recordKinds, tableOf } from '#contract/records/registry';
import type { Fields } from '../merge';
import type { Db } from '../schema';

/** The name that these fields give a record, in both languages; nothing if they do not hold it. */
export function nameIn(resource: string, fields: Fields | undefined): Wording | undefined {
  const { titleField = '', englishTitleField = '' } = recordKinds.get(resource) ?? {};
  const [zh, en] = [fields?.[titleField], fields?.[englishTitleField]];
  return typeof zh === 'string' ? { zh, en: (typeof en === 'string' && en) || zh } : undefined;
}

/** A stored record's name; nothing if it is gone. */
export async function nameOfRecord(db: Db, resource: string, id: string) {
  const kind = recordKinds.get(resource);
  if (!kind?.titleField || kind.table === null) return undefined;
  const isInJson = isTypeResource(resource);
  const wanted = isInJson ? ['content'] : [kind.titleField, kind.englishTitleField ?? []].flat();
  const columns = sql.join(wanted.map((column) => sql.ref(column)));
  const { rows } =
    await sql<Fields>`select ${columns} from ${sql.table(tableOf(kind))} where id = ${id}`.execute(db);
  const [row] = rows;
  return row && nameIn(resource, isInJson ? (JSON.parse(row.content as string) as Fields) : row);
}
