import { v7 as uuid } from 'uuid';
import type { SettingKey } from '#contract/config';
import { rootRole } from '#contract/permissions';
import { type DataScope, dataScopes } from '#contract/roles';
import { rootId } from '#contract/tree';
import { userForm } from '#contract/users';
import { packSecret } from '../../db/stored-secrets';
import { type Storage, transact, type Tx } from '../../db/transaction';
import { newSigningKey } from '../../identity/tokens';
import { configTable } from '../config/records';
import { insertDepartment } from '../departments/store';
import { roleTable, storeMenuIds } from '../roles/store';
import { insertUsers } from '../users/store';
import { adminUsername } from './admin-password';
import { insertFirstDictionaries } from './dictionaries';
import { insertFirstMenus } from './menus';
import { insertNewPages } from './new-pages';

/** The console words these in its reader's language. */
const firstSettings: Record<SettingKey, [name: string, value: string]> = {
  'auth.captcha': ['Sign-in captcha', 'adaptive'],
  'auth.password-min-length': ['Shortest password', '12'],
  'auth.session-idle-days': ['Session length', '30'],
  'log.retention-days': ['Log retention', '365'],
  'chat.retention-days': ['Chat retention', '0'],
  'device.idle-lock-minutes': ['Idle time before locking', '5'],
  'notice.escalation-minutes': ['Wait before mail or SMS', '15'],
};

async function insertFirstData(tx: Tx) {
  const { db } = tx;
  async function role(code: string, name: string, dataScope: DataScope, sort: number) {
    const id = uuid();
    await roleTable.insert(tx, id, { code, name, dataScope, sort, status: 1 });
    return id;
  }
  const root = await role(rootRole, 'Super administrator', dataScopes.everything, 1);
  const admin = await role('ADMIN', 'Administrator', dataScopes.everything, 2);
  const staff = await role('STAFF', 'Staff', dataScopes.self, 3);

  const menuIds = await insertFirstMenus(tx);
  await storeMenuIds(db, admin, menuIds.all);
  await storeMenuIds(db, staff, menuIds.forStaff);
  await insertFirstDictionaries(tx);
  for (const [configKey, [configName, configValue]] of Object.entries(firstSettings)) {
    await configTable.insert(tx, uuid(), { configKey, configName, configValue, remark: '' });
  }

  await db
    .insertInto('serverState')
    .values([
      { name: 'signingKey', value: await packSecret(tx, 'signingKey', newSigningKey()) },
      { name: 'printedPasswordHash', value: '' },
      { name: 'trustedTime', value: String(Math.floor(tx.now)) },
    ])
    .execute();

  const deptId = uuid();
  await insertDepartment(tx, deptId, { parentId: rootId, name: 'HQ', code: 'HQ', sort: 1, status: 1 }, null);
  const form = userForm.parse({ username: adminUsername, nickname: 'Admin', deptId, roleIds: [root] });
  await insertUsers(tx, [{ id: uuid(), form }], null);
}

export const ensureFirstData = (storage: Storage) =>
  transact(storage, async (tx) => {
    if (!(await tx.db.selectFrom('roles').select('id').limit(1).executeTakeFirst()))
      await insertFirstData(tx);
    await insertNewPages(tx);
  });
