// Every browser reports at each contact, hundreds at a change of shift. So a report takes no revision, log entry or
// receipt, and tells no open console.
import type { Report, Standing, Work } from '#contract/device-contact';
import { deviceLabel } from '#contract/devices';
import { batches } from '../../db/batches';
import type { Origin } from '../../db/log/audit';
import type { Tx } from '../../db/transaction';
import type { Actor } from '../../identity/actor';
import { advancePosition } from '../../identity/sealing-keys';
import { endedAmong } from '../../identity/sessions';
import type { Signer } from '../../identity/tokens';
import { setting } from '../../settings';
import { reportedTimes } from './reported-times';
import { shareAgain } from './sharing';
import {
  bindSession,
  deviceIdOf,
  endSessionsOn,
  findDevice,
  registerDevice,
  type StoredDevice,
  updateDevice,
} from './store';

const noWork: Work = { unsent: 0, unsentSince: null, parked: 0, parkedSince: null };

function earliest(times: (number | null)[]) {
  const known = times.filter((time) => time !== null);
  return known.length > 0 ? Math.min(...known) : null;
}

const sum = (counts: number[]) =>
  Math.min(
    counts.reduce((total, count) => total + count, 0),
    Number.MAX_SAFE_INTEGER,
  );

const totalOf = (people: Work[]): Work => ({
  unsent: sum(people.map(({ unsent }) => unsent)),
  unsentSince: earliest(people.map(({ unsentSince }) => unsentSince)),
  parked: sum(people.map(({ parked }) => parked)),
  parkedSince: earliest(people.map(({ parkedSince }) => parkedSince)),
});

/** Stores these people's work. Anyone else has none there, and goes with their data key once their session has ended. */
async function storePeople({ db }: Tx, deviceId: string, people: Map<string, Work>) {
  const signedIn = db.selectFrom('sessions').select('userId').where('deviceId', '=', deviceId);
  await db
    .deleteFrom('devicePeople')
    .where('deviceId', '=', deviceId)
    .where('userId', 'not in', ['', ...people.keys()])
    .where('userId', 'not in', signedIn)
    .execute();
  await db.updateTable('devicePeople').set(noWork).where('deviceId', '=', deviceId).execute();
  for (const batch of batches([...people])) {
    await db
      .insertInto('devicePeople')
      .values(batch.map(([userId, work]) => ({ deviceId, userId, ...work })))
      .onConflict((conflict) =>
        conflict.columns(['deviceId', 'userId']).doUpdateSet((row) => ({
          unsent: row.ref('excluded.unsent'),
          unsentSince: row.ref('excluded.unsentSince'),
          parked: row.ref('excluded.parked'),
          parkedSince: row.ref('excluded.parkedSince'),
        })),
      )
      .execute();
  }
}

/** A device that is being retired is done once it wipes itself, and only for as long as it reports no more work. */
function stateAfter({ state }: StoredDevice, { isWiping }: Report, { unsent, parked }: Work) {
  if (state !== 'retiring' && state !== 'retired') return state;
  if (unsent + parked > 0) return 'retiring';
  return isWiping ? 'retired' : state;
}

async function storeReport(tx: Tx, device: StoredDevice, report: Report, { address, userAgent }: Origin) {
  const { db, now } = tx;
  const times = reportedTimes(report, now);
  const stored = await db.selectFrom('devicePeople').selectAll().where('deviceId', '=', device.id).execute();
  const earlier = new Map(stored.map((person) => [person.userId, person]));
  const people = new Map(report.people.map((one) => [one.userId, times.work(one, earlier.get(one.userId))]));
  await storePeople(tx, device.id, people);

  const total = totalOf([...people.values()]);
  const state = stateAfter(device, report, total);
  if (state === 'retired' && report.isWiping) await endSessionsOn(tx, device.id);
  return updateDevice(db, device.id, {
    ...total,
    ...(state !== device.state && { state, stateTime: now }),
    address,
    userAgent,
    clockErrorMs: times.clockErrorMs,
    release: report.release,
    lastContactAt: now,
    lastSyncAt: times.lastSyncAt(report.lastSyncAt, device.lastSyncAt),
    persistent: report.persistent === null ? null : report.persistent ? 1 : 0,
    usedBytes: report.usedBytes,
    quotaBytes: report.quotaBytes,
  });
}

/** Those of the report's keys that can no longer write. An ended key that the device has let go of is forgotten. */
async function endedKeys({ db, now }: Tx, deviceId: string, { people }: Report): Promise<Standing['ended']> {
  const listed = ['', ...people.flatMap(({ keyId }) => keyId ?? [])];
  await db
    .deleteFrom('sealingKeys')
    .where('deviceId', '=', deviceId)
    .where('sessionId', 'is', null)
    .where('id', 'not in', listed)
    .execute();
  const keys = await db
    .selectFrom('sealingKeys')
    .innerJoin('devicePeople', (join) =>
      join
        .onRef('devicePeople.deviceId', '=', 'sealingKeys.deviceId')
        .onRef('devicePeople.userId', '=', 'sealingKeys.userId'),
    )
    .select(['id', 'sessionId', 'isRemoved'])
    .where('sealingKeys.deviceId', '=', deviceId)
    .where('id', 'in', listed)
    .execute();
  const idle = await endedAmong(
    db,
    now,
    keys.flatMap(({ sessionId }) => sessionId ?? []),
  );
  return keys
    .filter(({ sessionId }) => sessionId === null || idle.includes(sessionId))
    .map(({ id, isRemoved }) => ({ keyId: id, isRemoved: isRemoved === 1 }));
}

/** Its author has taken these parcels back, and has read what became of them. */
async function voidParcels(
  { db }: Tx,
  { sessionId }: Actor,
  { keyId, through }: NonNullable<Report['voided']>,
) {
  const key = db.selectFrom('sealingKeys').select('id').where('sessionId', '=', sessionId);
  if ((await key.executeTakeFirst())?.id !== keyId) return;
  await advancePosition(db, sessionId, through);
  await db
    .deleteFrom('parcelVerdicts')
    .where('sessionId', '=', sessionId)
    .where('number', '<=', through)
    .execute();
}

interface Reporter {
  origin: Origin;
  signer: Signer;
  /** Absent while nobody is signed in. */
  actor?: Actor;
}

/** Stores what a device says of itself, and answers how it stands. The caller holds its `deviceLock`. */
export async function takeReport(
  tx: Tx,
  report: Report,
  { origin, signer, actor }: Reporter,
): Promise<Standing> {
  const id = deviceIdOf(report.secret);
  const idleLockMinutes = await setting(tx.db, 'device.idle-lock-minutes');
  let device = await findDevice(tx.db, id);
  // One session registers one device at most.
  if (!device && actor && !actor.deviceId) device = await registerDevice(tx, id, actor.id, origin);
  if (!device) return { id, name: '', state: 'unknown', idleLockMinutes, ended: [] };

  if (actor && (await bindSession(tx, device, actor))) {
    if (report.sharing) await shareAgain(tx, signer, device, report.sharing);
    if (report.voided) await voidParcels(tx, actor, report.voided);
  }
  const stored = await storeReport(tx, device, report, origin);
  const ended = stored.sharingVersion > 0 ? await endedKeys(tx, id, report) : [];
  return { id, name: deviceLabel(stored), state: stored.state, idleLockMinutes, ended };
}
