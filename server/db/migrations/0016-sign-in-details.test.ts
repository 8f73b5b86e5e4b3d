import { expect, onTestFinished, test } from 'vitest';
import { dataScopes } from '#contract/roles';
import { userApi } from '#contract/users';
import { databaseOf } from '../../../tests/support/old-database';
import { startServer } from '../../../tests/support/server';
import { sessionOf } from '../../../tests/support/server-scene';
import { writeCursor } from '../../modules/sync/cursor';

const at = (day) => `2026-01-0${day}T08:00:00.000Z`;

test('a device of release 2.0.0 learns who has a password, and who has signed in and when', async () => {
  let cursor;
  const file = await databaseOf('2.0.0', (database) => {
    function addLike(table, values) {
      const row = { ...database.prepare(`select * from ${table}`).get(), ...values };
      const places = Object.keys(row).map((column) => `@${column}`);
      database.prepare(`insert into ${table} values (${places.join()})`).run(row);
    }
    function addUser(id, password_hash, must_change_password = 0) {
      addLike('users', { id, username: id, username_fold: id, password_hash, must_change_password });
      addLike('changes', { resource: 'users', id });
    }
    const signIn = (user_id, day, outcome = '00000') =>
      addLike('audit_log', {
        id: user_id + day,
        resource: 'sessions',
        action: 'POST /auth/login',
        time: Date.parse(at(day)),
        user_id,
        outcome,
      });

    addUser('new', null);
    addUser('refused', 'hash', 1);
    signIn('refused', 1, 'A0210');
    addUser('logged', 'hash');
    for (const day of [1, 2]) signIn('logged', day);
    addUser('session', 'hash');
    signIn('session', 1);
    addLike('sessions', { id: 'open', user_id: 'session', create_time: Date.parse(at(3)) });
    addUser('long-ago', 'hash');
    database.prepare("insert into visitors values ('long-ago', 1, 0, 0)").run();

    const anchor = database.prepare('select * from revisions order by revision desc').get();
    cursor = writeCursor(anchor, `users ${dataScopes.everything},true`);
  });
  const server = await startServer({ file });
  onTestFinished(server.close);
  const admin = server.db.selectFrom('users').select('id').where('username', '=', 'admin');
  await server.setPassword((await admin.executeTakeFirstOrThrow()).id, server.adminPassword);

  const { rows } = await (await sessionOf(server)).must(userApi.sync, { query: { cursor } });
  const facts = rows.map((row) => [row.id, [row.passwordState, row.hasSignedIn, row.lastSignInTime]]);
  expect(Object.fromEntries(facts)).toMatchObject({
    new: ['none', false, null],
    refused: ['temporary', false, null],
    logged: ['own', true, at(2)],
    session: ['own', true, at(3)],
    'long-ago': ['own', true, null],
  });
});
