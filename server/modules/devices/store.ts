import { createHash } from 'node:crypto';
import type { Selectable } from 'kysely';
import { v4 as uuidFrom } from 'uuid';
import type { Origin } from '../../db/log/audit';
import { pinyinOrNull } from '../../db/pinyin';
import type { Db, Tables } from '../../db/schema';
import { foldedOrNull } from '../../db/text';
import type { Tx } from '../../db/transaction';
import type { Actor } from '../../identity/actor';
import { endSessions } from '../../identity/sessions';

export type StoredDevice = Selectable<Tables['devices']>;

/** Nothing of the secret is stored, and a server that has gone back to a backup gives the device the same id again. */
export const deviceIdOf = (secret: string) =>
  uuidFrom({ random: createHash('sha256').update(secret).digest().subarray(0, 16) });

/** Whatever changes a device or its people holds this, since its reports wait for no other lock. */
export const deviceLock = (id: string) => `device ${id}`;

export const findDevice = (db: Db, id: string) =>
  db.selectFrom('devices').selectAll().where('id', '=', id).executeTakeFirst();

export const updateDevice = (db: Db, id: string, columns: Partial<StoredDevice>) =>
  db.updateTable('devices').set(columns).where('id', '=', id).returningAll().executeTakeFirstOrThrow();

export const nameColumns = (name: string) => ({
  name,
  nameFold: foldedOrNull(name),
  namePinyin: pinyinOrNull(name, 'thing'),
});

export const registerDevice = (
  { db, now }: Tx,
  id: string,
  ownerId: string,
  { address, userAgent }: Origin,
) =>
  db
    .insertInto('devices')
    .values({ id, ownerId, address, userAgent, createTime: now, lastContactAt: now })
    .returningAll()
    .executeTakeFirstOrThrow();

export const endSessionsOn = (tx: Tx, deviceId: string) =>
  endSessions(tx, (session) => session('deviceId', '=', deviceId));

/**
 * Notes that the actor's session is on this device, and tells whether it is. A session never moves to another, or
 * whoever had taken a device could keep it going after the loss. One from before a loss ends here.
 */
export async function bindSession(tx: Tx, device: StoredDevice, { id: userId, sessionId, deviceId }: Actor) {
  const { db, now } = tx;
  if (deviceId) return deviceId === device.id;
  const session = await db
    .updateTable('sessions')
    .set({ deviceId: device.id })
    .where('id', '=', sessionId)
    .where((row) => row('deviceId', 'is', null).or('deviceId', '=', device.id))
    .returning('createTime')
    .executeTakeFirst();
  if (!session) return false;
  const { lostTime } = device;
  // A loss that was dated by a clock which ran ahead must not end every new sign-in until that date.
  if (lostTime !== null && lostTime <= now && session.createTime <= lostTime) {
    await endSessions(tx, (row) => row('id', '=', sessionId));
    return false;
  }

  const present = { hasSignedIn: 1, isRemoved: 0 } as const;
  await db
    .insertInto('devicePeople')
    .values({ deviceId: device.id, userId, ...present })
    .onConflict((conflict) => conflict.columns(['deviceId', 'userId']).doUpdateSet(present))
    .execute();
  if (!device.isShared && device.ownerId !== userId) await updateDevice(db, device.id, { ownerId: userId });
  return true;
}
