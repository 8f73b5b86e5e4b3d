import { day } from '../../clock';
import { rowsAtOnce, type Sweep } from '../../db/expiry';
import { trustedAgo } from '../../trusted-time';

const silentMs = 90 * day;

/**
 * Forgets a personal browser that has long been silent, with no work and no session. It registers again if it comes
 * back. One that was ever shared stays: its row holds data keys, and the version that makes its old grants void.
 */
export const forgetDevices: Sweep = async ({ db, now }) => {
  const forgotten = db
    .selectFrom('devices')
    .select('id')
    .where('lastContactAt', '<=', trustedAgo(silentMs, now))
    .where((device) => device.and({ sharingVersion: 0, unsent: 0, parked: 0 }))
    .where('state', 'in', ['active', 'retired'])
    .where('id', 'not in', db.selectFrom('sessions').select('deviceId').where('deviceId', 'is not', null))
    .limit(rowsAtOnce);
  const { numDeletedRows } = await db
    .deleteFrom('devices')
    .where('id', 'in', forgotten)
    // Tested again for one that has just reported.
    .where('lastContactAt', '<=', trustedAgo(silentMs, now))
    .executeTakeFirst();
  return numDeletedRows >= rowsAtOnce;
};
