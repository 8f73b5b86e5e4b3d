import { type Kysely, sql, type TableMetadata } from 'kysely';
import manifest from '../../package.json' with { type: 'json' };
import { StartupError } from '../startup-error';
import { allowIdling, type Engine, migrationsTable, raw, type RawDb, tablesOf } from './catalogue';
import { format, formatVersion, type Line, toCell } from './file';

type Row = Record<string, unknown>;

/** A table a few rows at a time, and fewer still where a row can be an image. */
async function* batchesOf(
  db: RawDb,
  engine: Engine,
  { name, columns }: TableMetadata,
): AsyncGenerator<Row[]> {
  const size = columns.some(({ dataType }) => /blob|bytea/i.test(dataType)) ? 2 : 500;
  const all = db.selectFrom(name).selectAll();
  if (engine === 'sqlite') {
    const batch: Row[] = [];
    for await (const row of all.stream()) if (batch.push(row) === size) yield batch.splice(0);
    yield batch;
    return;
  }
  await sql`declare backup no scroll cursor for ${all}`.execute(db);
  for (let rows; (rows = (await sql<Row>`fetch ${sql.lit(size)} from backup`.execute(db)).rows).length > 0;)
    yield rows;
  await sql`close backup`.execute(db);
}

/** Hands `write` the whole database as it was at one moment, while writes go on. Returns the count of rows. */
export function takeSnapshot<Tables>(
  db: Kysely<Tables>,
  engine: Engine,
  write: (batches: AsyncIterable<Line[]>) => Promise<void>,
) {
  // In SQLite's write-ahead mode every transaction reads from one snapshot.
  const transaction = raw(db).transaction().setIsolationLevel('repeatable read').setAccessMode('read only');
  return transaction.execute(async (trx) => {
    await allowIdling(trx, engine);
    const tables = await tablesOf(trx, engine);
    if (!tables.some(({ name }) => name === migrationsTable))
      throw new StartupError('This database holds nothing of Outpost: name yours with --data or --database.');
    const ran = await trx.selectFrom(migrationsTable).select('name').orderBy('name').execute();
    let rows = 0;

    async function* lines(): AsyncGenerator<Line[]> {
      const migrations = ran.map(({ name }) => String(name));
      const createdAt = new Date().toISOString();
      yield [{ format, version: formatVersion, release: manifest.version, createdAt, migrations }];
      for (const table of tables.filter(({ name }) => !name.startsWith(migrationsTable))) {
        const columns = table.columns.map(({ name }) => name);
        yield [{ table: table.name, columns }];
        for await (const batch of batchesOf(trx, engine, table)) {
          rows += batch.length;
          yield batch.map((row) => columns.map((column) => toCell(row[column])));
        }
      }
      yield [{ rows }];
    }
    await write(lines());
    return rows;
  });
}
