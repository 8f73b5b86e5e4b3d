import type { Fields } from '@/offline/outbox/entry';
import type { TestServer } from '../../../support/server';

/** A record as the database has it, in its list or in the bin. */
export interface Stored {
  number: number;
  state: string;
  /** Those of archived fields too, with `exists`, `binned` and `assigneeId`. */
  values: Fields;
  events: { kind: string; text: string; step: string | null; userId: string }[];
}

export type StoredRecords = Record<string, Stored>;

/** Reads the tables themselves, so that no fault of the server's own reads can hide one of its writes. */
export async function readStored({ db }: TestServer): Promise<StoredRecords> {
  const listed = await db.selectFrom('records').selectAll().execute();
  const binned = await db.selectFrom('bin').select('content').execute();
  const events = await db
    .selectFrom('recordEvents')
    .select(['recordId', 'kind', 'text', 'step', 'userId'])
    .orderBy('place')
    .execute();
  const rows = [...listed, ...binned.map(({ content }) => ({ ...JSON.parse(content), binned: true }))];
  return Object.fromEntries(
    rows.map(({ id, number, state, assigneeId, content, binned: isBinned = false }) => [
      id,
      {
        number,
        state,
        values: { ...JSON.parse(content), assigneeId, exists: true, binned: isBinned },
        events: events.filter(({ recordId }) => recordId === id),
      },
    ]),
  );
}
