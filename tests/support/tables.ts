import { sql } from 'kysely';
import { raw, tablesOf } from '../../server/backup/catalogue';
import { connect, engineOf } from '../../server/db/connect';

/** Every table but the migrator's own, as sorted rows of JSON that are alike on both engines. */
export async function contentsOf(location: string) {
  const db = await connect(location);
  const contents: Record<string, string[]> = {};
  for (const { name } of await tablesOf(raw(db), engineOf(location))) {
    if (name.startsWith('kysely_')) continue;
    const { rows } = await sql<object>`select * from ${sql.id(name)}`.execute(raw(db));
    contents[name] = rows.map((row) => JSON.stringify(row)).toSorted();
  }
  await db.destroy();
  return contents;
}
