import { type CompiledQuery, type Compilable, sql } from 'kysely';
import type { Db } from './schema';

/** Stands for an argument while the query is built. */
class Slot {
  readonly at: number;
  constructor(at: number) {
    this.at = at;
  }
}

const probe = sql`${0}`;

/**
 * For a query that every request makes: it is built once for each engine, and then only given its arguments.
 * So `build` may pass them to the query as values, and do nothing else with them.
 */
export function prepared<Args extends unknown[], Row>(build: (db: Db, ...args: Args) => Compilable<Row>) {
  const byPlaceholder = new Map<string, CompiledQuery<Row>>();
  return async (db: Db, ...args: Args) => {
    const placeholder = probe.compile(db).sql;
    const query =
      byPlaceholder.get(placeholder) ?? build(db, ...(args.map((_, at) => new Slot(at)) as Args)).compile();
    byPlaceholder.set(placeholder, query);
    const parameters = query.parameters.map((value) => (value instanceof Slot ? args[value.at] : value));
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
