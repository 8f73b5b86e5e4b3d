import { setImmediate } from 'node:timers/promises';
import { batchSize } from './batches';
import type { Db } from './schema';

/**
 * For a query that every request makes. Calls that come while one waits for a connection join it, so a thousand
 * devices that reconnect together cost a few queries, and leave the pool to others. No call joins a query that
 * has been sent, so none gets an answer from before it was made.
 */
export function gathered<Item, Result>(query: (db: Db, items: Item[]) => Promise<Result>) {
  const gathering = new WeakMap<Db, { items: Item[]; result: Promise<Result> }>();

  async function send(db: Db, items: Item[]) {
    const close = () => gathering.get(db)?.items === items && gathering.delete(db);
    // The requests that have already arrived get as far as this.
    await setImmediate();
    return db
      .connection()
      .execute((connection) => {
        close();
        return query(connection, items);
      })
      .finally(close);
  }

  return (db: Db, item: Item): Promise<Result> => {
    let batch = gathering.get(db);
    if (!batch || batch.items.length >= batchSize) {
      const items: Item[] = [];
      gathering.set(db, (batch = { items, result: send(db, items) }));
    }
    batch.items.push(item);
    return batch.result;
  };
}
