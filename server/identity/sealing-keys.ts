// A sealing key belongs to one session and ends with it. Its position is the highest number of a parcel that has been
// dealt with, and no parcel up to there is ever run.
import type { Db } from '../db/schema';

/** Moves the position of a session's key up to `number`. False if it was there already, or the key has ended. */
export async function advancePosition(db: Db, sessionId: string, number: number) {
  const { numUpdatedRows } = await db
    .updateTable('sealingKeys')
    .set({ position: number })
    .where('sessionId', '=', sessionId)
    .where('position', '<', number)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** Whether the position of a session's key has yet to reach `number`. */
export async function isBehind(db: Db, sessionId: string, number: number) {
  const key = db.selectFrom('sealingKeys').select('id').where('sessionId', '=', sessionId);
  return Boolean(await key.where('position', '<', number).executeTakeFirst());
}
