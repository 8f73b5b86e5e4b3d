import { type Kysely, sql } from 'kysely';
import type { Engine } from '../schema';
import { builders, primary, required } from './builders';

/** The organisation's name, colour and logo. */
export async function createBrandTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts } = builders(db, engine);
  await table('brand')
    .addColumn('id', 'integer', primary)
    .$call(texts('name', 'nameEn', 'color', 'logo'))
    .execute();
  await sql`insert into brand (id, name, name_en, color, logo) values (1, '', '', '', '')`.execute(db);
  await table('brandIcons')
    .addColumn('file', text, primary)
    .addColumn('bytes', engine === 'postgres' ? 'bytea' : 'blob', required)
    .execute();
}
