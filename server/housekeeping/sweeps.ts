import { sql } from 'kysely';
import { limits } from '#contract/limits';
import { dropAbandonedUploads, removeFilesOfGoneRecords } from '../attachments/sweeps';
import { day } from '../clock';
import { deleting, oldestExpired, rowsAtOnce, type Sweep } from '../db/expiry';
import { removeOldVisits } from '../identity/provider-visits';
import { endSessions } from '../identity/sessions';
import { failureMemoryMs } from '../identity/throttle';
import { emptyBin } from '../modules/bin/store';
import { removeOldMessages } from '../modules/chat/retention';
import { removeOldCodes } from '../modules/codes/sent-codes';
import { forgetDevices } from '../modules/devices/sweeps';
import { unusedImageSweep } from '../modules/images/uses';
import { removeOldHolds } from '../modules/users/held-email';
import { releaseOldRecords } from '../record-types/keep';
import { forgetDeleted } from '../record-types/lasting-names';
import { daysAgo } from '../settings';
import { trustedAgo, trustedTime } from '../trusted-time';

/** How long a receipt answers repeats, and how long a sync cursor stays good. */
const historyMs = 90 * day;

const logStart = (now: number) => daysAgo('log.retention-days', trustedTime(now));
/** A user in the bin must stay known as one who held ROOT, however short the log is kept. */
const notInBin = (now: number) =>
  sql<number>`(select min(time) from (select ${logStart(now)} as time union all select ${trustedAgo((limits.binDays + 1) * day, now)}) as times)`;
const idleSince = (now: number) => daysAgo('auth.session-idle-days', trustedTime(now));

const endIdleSessions: Sweep = async (tx) => {
  const idle = oldestExpired(
    { table: 'sessions', key: ['id'], time: 'lastSeenAt', until: idleSince },
    tx.now,
  );
  await endSessions(tx, idle);
  return (await tx.db.selectFrom('sessions').select('id').where(idle).limit(1).execute()).length > 0;
};

const removeOldRevisions: Sweep = async ({ db, now }) => {
  const first = db.selectFrom('revisions').select(['revision', 'time']).orderBy('revision').limit(rowsAtOnce);
  // The newest of the old revisions stays: it was still the latest when the period began.
  const lastOld = db
    .selectFrom(first.as('first'))
    .select(({ fn }) => fn.max('first.revision').as('revision'))
    .where('first.time', '<=', trustedAgo(historyMs, now));
  const { numDeletedRows } = await db
    .deleteFrom('revisions')
    .where('revision', '<', lastOld)
    .executeTakeFirst();
  return numDeletedRows > 0;
};

/** All that one clean-up does, in order. What can take long comes last. */
export const sweeps = (): Sweep[] => [
  // These go by the clock even while it is doubted: strangers can pile them up, and nobody's work is in them.
  deleting({ table: 'captchas', key: ['key'], time: 'expiresAt', until: (now) => now }),
  deleting({
    table: 'signInFailures',
    key: ['account', 'address'],
    time: 'lastFailedAt',
    until: (now) => now - failureMemoryMs,
  }),
  ...removeOldCodes,
  removeOldVisits,

  endIdleSessions,
  removeOldHolds,
  forgetDevices,
  deleting({
    table: 'parcelVerdicts',
    key: ['sessionId', 'number'],
    time: 'time',
    until: (now) => trustedAgo(historyMs, now),
  }),
  // Each takes its bad rows along, which can be a whole file.
  deleting({
    table: 'userImports',
    key: ['id'],
    time: 'updateTime',
    until: (now) => trustedAgo(day, now),
    atOnce: 1,
  }),
  emptyBin,
  unusedImageSweep(),
  removeOldMessages,
  releaseOldRecords,
  removeOldRevisions,
  dropAbandonedUploads,
  removeFilesOfGoneRecords,
  deleting({
    table: 'receipts',
    key: ['userId', 'key'],
    time: 'time',
    until: (now) => trustedAgo(historyMs, now),
  }),
  deleting({ table: 'auditLog', key: ['id'], time: 'time', until: logStart }),
  deleting({ table: 'formerRecords', key: ['resource', 'id'], time: 'deleteTime', until: logStart }),
  forgetDeleted('users', notInBin),
  forgetDeleted('departments', logStart),
];
