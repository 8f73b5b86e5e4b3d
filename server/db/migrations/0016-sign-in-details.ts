import { randomBytes } from 'node:crypto';
import { type Kysely, sql } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse, partOf, primary } from './builders';

/** Gives users the state of their password and their last sign-in, as far as the database knows it. */
export async function addSignInDetails(db: Kysely<unknown>, engine: Engine) {
  const { text, table } = builders(db, engine);
  const users = db.schema.alterTable('users');
  const statements = [
    users.addColumn('passwordState', text, orElse('none')),
    users.addColumn('hasSignedIn', 'integer', orElse(0)),
    users.addColumn('lastSignInTime', 'bigint'),
    table('unannouncedSignIns').addColumn('id', text, primary).addColumn('userId', text, partOf('users.id')),

    sql`update users set password_state = case when must_change_password = 1 then 'temporary' else 'own' end
      where password_hash is not null`,
    sql`update users set has_signed_in = 1, last_sign_in_time = latest.time
      from (
        select user_id, max(time) as time from (
          select user_id, time from audit_log
          where resource = 'sessions' and action = 'POST /auth/login' and outcome = '00000'
          union all select user_id, create_time from sessions
          union all select user_id, time from sign_in_addresses
        ) as sign_ins group by user_id
      ) as latest
      where latest.user_id = users.id`,
    // The log and sessions expire. The dashboard's visitors do not, but they tell only of the last visit.
    sql`update users set has_signed_in = 1 where has_signed_in = 0 and id in (select user_id from visitors)`,

    // Devices fetch every user again. A new database has none, and gets no revision.
    sql`insert into revisions (revision, tag, time)
      select revision + 1, ${randomBytes(9).toString('base64url')}, time from revisions
      order by revision desc limit 1`,
    sql`update changes set revision = (select max(revision) from revisions)
      where resource = 'users' and id in (select id from users)`,
  ];
  for (const statement of statements) await statement.execute(db);
}
