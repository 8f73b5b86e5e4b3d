import { randomBytes } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import { rootRole } from '#contract/permissions';
import { rootId } from '#contract/tree';
import { userForm } from '#contract/users';
import { type DataScope, dataScopes } from '../../db/schema';
import { createdAt } from '../../db/times';
import { type Storage, transact, type Tx } from '../../db/transaction';
import { captchaModeKey } from '../auth/captcha';
import { insertDepartment } from '../departments/store';
import { insertUsers } from '../users/store';
import { adminUsername } from './admin-password';
import { insertFirstDictionaries } from './dictionaries';
import { firstMenus } from './menus';

async function insertFirstData(tx: Tx) {
  const { db, now } = tx;
  const role = (code: string, name: string, dataScope: DataScope, sort: number) =>
    ({ id: uuid(), code, name, dataScope, sort, status: 1, ...createdAt(now) }) as const;
  const root = role(rootRole, 'Super administrator', dataScopes.everything, 1);
  const admin = role('ADMIN', 'Administrator', dataScopes.everything, 2);
  const staff = role('STAFF', 'Staff', dataScopes.self, 3);
  await db.insertInto('roles').values([root, admin, staff]).execute();

  for (const menu of firstMenus(now)) {
    await db.insertInto('menus').values(menu).execute();
    await db.insertInto('roleMenus').values({ roleId: admin.id, menuId: menu.id }).execute();
  }
  await insertFirstDictionaries(tx);

  const captchaMode = { configName: 'Sign-in captcha', configKey: captchaModeKey, configValue: 'adaptive' };
  await db
    .insertInto('config')
    .values({ id: uuid(), ...captchaMode, remark: 'adaptive, always or off', ...createdAt(now) })
    .execute();

  await db
    .insertInto('serverState')
    .values([
      { name: 'signingKey', value: randomBytes(32).toString('base64url') },
      { name: 'printedPasswordHash', value: '' },
    ])
    .execute();

  const deptId = uuid();
  await insertDepartment(tx, deptId, { parentId: rootId, name: 'HQ', code: 'HQ', sort: 1, status: 1 }, null);
  const form = userForm.parse({ username: adminUsername, nickname: 'Admin', deptId, roleIds: [root.id] });
  await insertUsers(tx, [{ id: uuid(), form }], null);
}

export const ensureFirstData = (storage: Storage) =>
  transact(storage, async (tx) => {
    if (!(await tx.db.selectFrom('roles').select('id').limit(1).executeTakeFirst()))
      await insertFirstData(tx);
  });
