import { expect, onTestFinished, test } from 'vitest';
import { freshDatabase } from '../../../tests/support/database';
import { inProcessBus } from '../../db/bus';
import { argon2Passwords } from '../../identity/passwords';
import { openDatabase } from '../../storage';
import { issueAdminPassword } from './admin-password';
import { ensureFirstData } from './first-data';

const passwords = argon2Passwords({ memoryCost: 8, timeCost: 1 });

async function installation() {
  const database = await freshDatabase();
  const db = await openDatabase(database.location);
  onTestFinished(() => db.destroy().then(database.drop));
  const storage = { db, clock: Date, bus: inProcessBus() };
  const admin = () => db.selectFrom('users').selectAll().executeTakeFirstOrThrow();
  return {
    db,
    admin,
    accepts: async (password) => passwords.verify((await admin()).passwordHash, password),
    start: async (chosen) => {
      await ensureFirstData(storage);
      return issueAdminPassword(storage, passwords, chosen);
    },
  };
}

test('the first data is made once, even by two starts at a time', async () => {
  const { db, admin, start } = await installation();
  await Promise.all([start(), start()]);

  expect(await admin()).toMatchObject({
    username: 'admin',
    deptName: 'HQ',
    roleNames: 'Super administrator',
  });
  expect(await db.selectFrom('roles').select('code').orderBy('sort').execute()).toEqual([
    { code: 'ROOT' },
    { code: 'ADMIN' },
    { code: 'STAFF' },
  ]);
  const menus = await db.selectFrom('menus').select('id').execute();
  const grantsOf = (code) =>
    db
      .selectFrom('roleMenus')
      .innerJoin('roles', 'roles.id', 'roleId')
      .innerJoin('menus', 'menus.id', 'menuId')
      .select('perm')
      .where('code', '=', code)
      .execute();
  expect(await grantsOf('ADMIN')).toHaveLength(menus.length);
  expect(await grantsOf('STAFF')).toEqual([{ perm: 'sys:chat:join' }]);
});

test('each start gives a fresh password, until the administrator has changed it', async () => {
  const { db, admin, accepts, start } = await installation();
  const [first, second] = [await start(), await start()];
  expect([await accepts(first), await accepts(second)]).toEqual([false, true]);
  expect((await admin()).mustChangePassword).toBe(1);

  const passwordHash = await passwords.hash('their own');
  await db.updateTable('users').set({ passwordHash }).execute();
  expect([await start(), await start('from the settings')]).toEqual([undefined, undefined]);
  expect(await accepts('their own')).toBe(true);
});

test('a chosen password replaces a printed one, need not be changed, and stays', async () => {
  const { admin, accepts, start } = await installation();
  await start();
  expect([await start('from the settings'), await start(), await start('another')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(await accepts('from the settings')).toBe(true);
  expect((await admin()).mustChangePassword).toBe(0);
});
