import { v7 as uuid } from 'uuid';
import { type MenuForm, menuForm, menuTypes } from '#contract/menus';
import type { Permission } from '#contract/permissions';
import { type DataScope, dataScopes } from '#contract/roles';
import { rootId } from '#contract/tree';
import { type UserForm, userForm } from '#contract/users';
import { type Storage, transact, type Tx } from '../../server/db/transaction';
import type { Passwords } from '../../server/identity/passwords';
import { insertDepartment } from '../../server/modules/departments/store';
import { insertMenu } from '../../server/modules/menus/store';
import { roleTable } from '../../server/modules/roles/store';
import { insertUsers, setPassword } from '../../server/modules/users/store';

interface NewUser {
  username: string;
  perms?: readonly Permission[];
  deptId?: string | null;
  dataScope?: DataScope;
}

type NewMenu = Partial<Omit<MenuForm, 'params'>> & {
  name: string;
  params?: Record<string, string>;
  /** The roles that get it. ROOT sees every menu anyway. */
  roleIds?: string[];
};

/** Grants the rows that carry these permissions, and the directories above them. */
async function grant(tx: Tx, roleId: string, perms: readonly Permission[]) {
  const { db } = tx;
  const menus = await db.selectFrom('menus').select(['id', 'parentId', 'perm']).execute();
  const granted = new Set<string>();
  for (const perm of perms) {
    let menu = menus.find((candidate) => candidate.perm === perm);
    if (!menu) {
      menu = { id: uuid(), parentId: rootId, perm };
      await insertMenu(tx, menu.id, menuForm.parse({ ...menu, name: perm, type: menuTypes.button }));
    }
    for (; menu; menu = menus.find(({ id }) => id === menu?.parentId)) {
      if (menu.perm === perm || menu.perm === '') granted.add(menu.id);
    }
  }
  await db.deleteFrom('roleMenus').where('roleId', '=', roleId).execute();
  for (const menuId of granted) await db.insertInto('roleMenus').values({ roleId, menuId }).execute();
}

/** Shortcuts past the API, for what it cannot do or would do slowly. They leave no audit entries. */
export function fixtures(storage: Storage, passwords: Passwords) {
  let usersAdded = 0;

  return {
    /** A user with a role of their own that holds exactly `perms`. A page comes with its `:query`. */
    addUser: async ({ username, perms = [], deptId = null, dataScope = dataScopes.everything }: NewUser) => {
      const [id, roleId, password] = [uuid(), uuid(), `the password of ${username}`];
      const hash = await passwords.hash(password);
      await transact(storage, async (tx) => {
        await roleTable.insert(tx, roleId, {
          name: `Role of ${username}`,
          code: `R${roleId.slice(-12)}`,
          dataScope,
          sort: 10,
          status: 1,
        });
        await grant(tx, roleId, perms);
        const form = userForm.parse({ username, nickname: username, deptId, roleIds: [roleId] });
        await insertUsers(tx, [{ id, form }], null);
        await setPassword(tx, id, hash, { mustChange: false });
      });
      return { id, username, password, roleId };
    },

    setPassword: async (userId: string, password: string) => {
      const hash = await passwords.hash(password);
      await transact(storage, (tx) => setPassword(tx, userId, hash, { mustChange: false }));
    },

    /** Replaces what the role holds, and tells its holders' open consoles. */
    setPerms: (roleId: string, perms: readonly Permission[]) =>
      transact(storage, async (tx) => {
        await grant(tx, roleId, perms);
        const holders = await tx.db
          .selectFrom('userRoles')
          .select('userId')
          .where('roleId', '=', roleId)
          .execute();
        for (const { userId } of holders) tx.publish({ type: 'rights', userId });
      }),

    /** A page if it has a component, else a directory; visible and kept alive unless it says otherwise. */
    addMenu: ({ params, roleIds = [], ...fields }: NewMenu) =>
      transact(storage, async (tx) => {
        const type = fields.component ? menuTypes.page : menuTypes.directory;
        const id = uuid();
        const pairs = Object.entries(params ?? {}).map(([key, value]) => ({ key, value }));
        await insertMenu(
          tx,
          id,
          menuForm.parse({ parentId: rootId, type, sort: 10, ...fields, params: pairs }),
        );
        for (const roleId of roleIds)
          await tx.db.insertInto('roleMenus').values({ roleId, menuId: id }).execute();
        return { id };
      }),

    /**
     * Departments below HQ, ten to a parent, with the codes D1, D2 and so on. They are named "Unit 1" and so on,
     * unless `nameOf` says otherwise. Returns their ids.
     */
    addDepartments: (count: number, nameOf = (number: number) => `Unit ${number}`) =>
      transact(storage, async (tx) => {
        const hq = tx.db.selectFrom('departments').select('id').where('code', '=', 'HQ');
        const ids = [(await hq.executeTakeFirstOrThrow()).id];
        for (let number = 1; number <= count; number++) {
          const parentId = ids[Math.floor((number - 1) / 10)];
          ids.push(uuid());
          const form = { parentId, name: nameOf(number), code: `D${number}`, sort: number % 1000, status: 1 };
          await insertDepartment(tx, ids[number], form, null);
        }
        return ids.slice(1);
      }),

    /** Staff in HQ without passwords, named user00001, "User 00001" and so on. Returns their ids. */
    addUsers: (count: number, vary: (number: number) => Partial<UserForm> = () => ({})) =>
      transact(storage, async (tx) => {
        const staff = await tx.db
          .selectFrom('roles')
          .select('id')
          .where('code', '=', 'STAFF')
          .executeTakeFirstOrThrow();
        const hq = await tx.db
          .selectFrom('departments')
          .select('id')
          .where('code', '=', 'HQ')
          .executeTakeFirst();
        const users = Array.from({ length: count }, () => {
          const number = ++usersAdded;
          const digits = String(number).padStart(5, '0');
          const form: UserForm = {
            username: `user${digits}`,
            nickname: `User ${digits}`,
            deptId: hq?.id ?? null,
            roleIds: [staff.id],
            gender: number % 3,
            mobile: `138${digits.padStart(8, '0')}`,
            email: `user${digits}@example.com`,
            avatar: '',
            status: 1,
            ...vary(number),
          };
          return { id: uuid(), form };
        });
        await insertUsers(tx, users, null);
        return users.map((user) => user.id);
      }),
  };
}
