import { sql } from 'kysely';
import { transact } from '../../server/db/transaction';
import { argon2Passwords } from '../../server/identity/passwords';
import { ensureFirstData } from '../../server/modules/first-run/first-data';
import { withStorage } from '../../server/storage';
import { chosenPassword } from '../support/http-client';
import { fixtures } from '../support/server-fixtures';

const given = ['Amara', 'Diego', 'Hana', 'Marek', 'Priya', 'Tomas', 'Zoë', 'Noor', '思远', '雨桐', '子涵'];
const family = [
  'Okafor',
  'Rivas',
  'Sato',
  'Novak',
  'Nair',
  'Berg',
  'Laurent',
  'Haddad',
  '陈',
  '李',
  '王',
  'Silva',
  'Kim',
];

/** Users whose password is known. They hold ADMIN, so every permission and scope check runs for them. */
export const managers = Array.from({ length: 30 }, (_, at) => `user${String(at + 1).padStart(5, '0')}`);

/** Entries about users, spread evenly over the last 300 days, with the dashboard's counts for those days. */
export async function addHistory({ db, now }, entries: number) {
  const numbers = (count) =>
    sql`with recursive n (i) as (select 1 union all select i + 1 from n where i < ${count})`;
  await sql`${numbers(entries)}
    insert into audit_log (id, time, duration_ms, request_id, address, user_agent, action, resource, outcome,
      user_id, username, nickname, operator_fold, record_id, record_name, changes, search_fold)
    select printf('00000000-0000-7000-8000-%012d', i), cast(${now} - (${entries} - i) * ${(300 * 86_400_000) / entries} as integer),
      3, printf('00000000-0000-7000-9000-%012d', i), '192.0.2.7',
      'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36',
      'PUT /user/:id', 'users', '00000', editor.id, editor.username, editor.nickname, editor.nickname_fold, edited.id,
      json_object('en', edited.nickname, 'zh', edited.nickname),
      json_object('mobile', json_object('before', '', 'after', edited.mobile)), edited.nickname_fold
    from n join users editor on editor.rowid = 2 + i % 30 join users edited on edited.rowid = 2 + i % 5000`.execute(
    db,
  );
  await sql`insert into activity (quarter_hour, quarters_away, visitors, actions)
    select time / 900000, 104, count(*) / 3, count(*) from audit_log group by 1`.execute(db);
  await sql`insert into visitors (user_id, last_quarter, quarter_before, actions)
    select id, ${Math.floor(now / 900_000)} - 200, 0, 10 from users`.execute(db);
}

/** A `prepare` for the built server: that many users besides admin, and log entries. */
export const organisation =
  (users: number, entries = 0) =>
  (file: string) =>
    withStorage(file, async (storage) => {
      await ensureFirstData(storage);
      const { id } = await storage.db
        .selectFrom('roles')
        .select('id')
        .where('code', '=', 'ADMIN')
        .executeTakeFirstOrThrow();
      const { addUsers } = fixtures(storage, argon2Passwords());
      await addUsers(users, (number) => ({
        nickname: `${given[number % given.length]} ${family[number % family.length]} ${(number * 7919) % 1000}`,
        ...(number <= managers.length && { roleIds: [id] }),
      }));
      const passwordHash = await argon2Passwords().hash(chosenPassword);
      await storage.db.updateTable('users').set({ passwordHash }).where('username', 'in', managers).execute();
      if (entries > 0) await transact(storage, (tx) => addHistory(tx, entries));
    });
