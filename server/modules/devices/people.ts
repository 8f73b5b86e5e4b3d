import { sql } from 'kysely';
import type { DevicePerson } from '#contract/devices';
import type { Db } from '../../db/schema';
import { instantOf } from '../../db/times';
import type { Actor } from '../../identity/actor';
import { liveSessions } from '../../identity/sessions';
import { strongerRoleIds } from '../access/grants';
import { holdersOf } from '../access/holders';
import { peopleInScope } from '../logs/scope';

export interface Reader {
  db: Db;
  now: number;
  actor: Actor;
}

const flag = (condition: unknown) => sql<0 | 1>`case when ${condition} then 1 else 0 end`;

async function rowsOf({ db, now, actor }: Reader, deviceIds: string[]) {
  const strongerHolders = holdersOf(db, ['', ...(await strongerRoleIds(db, actor))]);
  return db
    .selectFrom('devicePeople as person')
    .leftJoin('users as user', 'user.id', 'person.userId')
    .leftJoin('formerUsers as former', 'former.id', 'person.userId')
    .selectAll('person')
    .select((row) => [
      row.fn.coalesce('user.username', 'former.username').as('username'),
      row.fn.coalesce('user.nickname', 'former.nickname').as('nickname'),
      flag(row('user.id', 'is', null)).as('isDeleted'),
      flag(row('person.userId', 'in', peopleInScope(db, actor))).as('isInScope'),
      flag(row('person.userId', 'in', strongerHolders).and('person.userId', '!=', actor.id)).as('isStronger'),
      flag(
        row.exists(
          liveSessions(db, now)
            .select('sessions.id')
            .where('sessions.deviceId', '=', sql.ref<string>('person.deviceId'))
            .where('sessions.userId', '=', sql.ref<string>('person.userId')),
        ),
      ).as('isSignedIn'),
    ])
    .where('person.deviceId', 'in', deviceIds)
    .orderBy(sql`person.unsent + person.parked`, 'desc')
    .orderBy('user.nicknameFold')
    .orderBy('person.userId')
    .execute();
}

type Row = Awaited<ReturnType<typeof rowsOf>>[number];

function standingOf({ isDeleted, isRemoved, isSignedIn }: Row): DevicePerson['standing'] {
  if (isDeleted) return 'deleted';
  if (isRemoved) return 'removed';
  return isSignedIn ? 'signed-in' : 'signed-out';
}

const present = (row: Row): DevicePerson => ({
  userId: row.userId,
  username: row.username ?? '',
  nickname: row.nickname ?? '',
  standing: standingOf(row),
  stronger: row.isStronger === 1,
  unsent: row.unsent,
  unsentSince: instantOf(row.unsentSince),
  parked: row.parked,
  parkedSince: instantOf(row.parkedSince),
});

/** Whom a device merely names does not count, or it could put itself out of a manager's reach. */
const isBeyondReader = (row: Row) =>
  row.hasSignedIn && !row.isDeleted && !row.isRemoved && (row.isStronger || !row.isInScope);

/** Returns the function that tells who is on one of these devices, as far as the reader may know. */
export async function peopleOn(reader: Reader, deviceIds: string[]) {
  const all = deviceIds.length > 0 ? await rowsOf(reader, deviceIds) : [];
  return (deviceId: string) => {
    const rows = all.filter((row) => row.deviceId === deviceId);
    const people = rows.filter(({ isInScope }) => isInScope).map(present);
    return { people, otherPeople: rows.length - people.length, stronger: rows.some(isBeyondReader) };
  };
}
