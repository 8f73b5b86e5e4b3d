import { apiKeyApi } from '#contract/api-keys';
import { departmentApi } from '#contract/departments';
import { profileApi } from '#contract/profile';
import { roleApi } from '#contract/roles';
import { rootId } from '#contract/tree';
import { userApi } from '#contract/users';
import { adminUsername } from '../modules/first-run/admin-password';
import { cast, departments, type Known, roles } from './organisation';
import { mobileOf, type Person } from './people';
import type { Member, Stage } from './stage';

function idIn(ids: Map<string, string>, code: string) {
  const id = ids.get(code);
  if (!id) throw new Error(`The demo has no ${code}`);
  return id;
}

async function addDepartments(stage: Stage, admin: Member) {
  const first = await stage.db.selectFrom('departments').select(['code', 'id']).executeTakeFirstOrThrow();
  const ids = new Map([[first.code, first.id]]);
  for (const [place, [code, name, parent]] of departments.entries()) {
    const body = { code, name, sort: place + 1, parentId: parent ? idIn(ids, parent) : rootId };
    if (code === first.code) await stage.call(admin, departmentApi.update, { params: first, body });
    else ids.set(code, (await stage.call(admin, departmentApi.create, { body })).id);
  }
  return ids;
}

async function addRoles(stage: Stage, admin: Member) {
  const first = await stage.db.selectFrom('roles').select(['code', 'id']).execute();
  const ids = new Map(first.map(({ code, id }) => [code, id]));
  const menus = await stage.db.selectFrom('menus').select(['id', 'parentId', 'perm']).execute();
  const withParents = (id: string): string[] => {
    const menu = menus.find((candidate) => candidate.id === id);
    return menu ? [id, ...withParents(menu.parentId)] : [];
  };
  const ofStaff = await stage.call(admin, roleApi.menuIds, { params: { id: idIn(ids, 'STAFF') } });

  for (const { perms, ...role } of roles) {
    const { id } = await stage.call(admin, roleApi.create, { body: { ...role, sort: ids.size + 1 } });
    const granted = menus.filter(({ perm }) => perms.some((wanted) => wanted === perm));
    const menuIds = [...new Set([...ofStaff, ...granted.flatMap((menu) => withParents(menu.id))])];
    await stage.call(admin, roleApi.grant, { params: { id }, body: { menuIds } });
    ids.set(role.code, id);
  }
  return ids;
}

export type Company = Awaited<ReturnType<typeof foundCompany>>;

/** Sets up the departments, the roles and the cast, and from then on keeps track of who works here. */
export async function foundCompany(stage: Stage) {
  const { id: adminId } = await stage.db.selectFrom('users').select('id').executeTakeFirstOrThrow();
  const admin: Member = { ...cast.admin, id: adminId, username: adminUsername };
  const departmentIds = await addDepartments(stage, admin);
  const roleIds = await addRoles(stage, admin);
  const staff = new Map([[admin.username, admin]]);
  let phones = 100;

  const formOf = ({ username, nickname, gender, department, role }: Person) => ({
    username,
    nickname,
    gender,
    deptId: idIn(departmentIds, department),
    roleIds: [idIn(roleIds, role)],
    email: `${username}@example.com`,
  });

  const company = {
    staff: () => [...staff.values()],

    departmentId: (code: string) => idIn(departmentIds, code),

    known: (username: Known) => {
      const member = staff.get(username);
      if (!member) throw new Error(`The demo has no ${username}`);
      return member;
    },

    async hire(by: Member, person: Person) {
      const body = { ...formOf(person), mobile: mobileOf(phones++) };
      const { id } = await stage.call(by, userApi.create, { body });
      staff.set(person.username, { ...person, id });
    },

    async change(by: Member, member: Member, what: Partial<Person>) {
      const changed = { ...member, ...what };
      await stage.call(by, userApi.update, { params: member, body: formOf(changed) });
      staff.set(member.username, changed);
    },

    async giveNewPhone(by: Member, member: Member) {
      const body = { ...formOf(member), mobile: mobileOf(phones++) };
      await stage.call(by, userApi.update, { params: member, body });
    },

    async letGo(by: Member, member: Member) {
      await stage.call(by, userApi.update, { params: member, body: { ...formOf(member), status: 0 } });
      staff.delete(member.username);
    },
  };

  const { email } = formOf(admin);
  await stage.call(admin, profileApi.sendCode, { query: { contact: email, contactType: 'EMAIL' } });
  await stage.call(admin, profileApi.bindEmail, { body: { email, code: stage.lastCode() } });
  await company.giveNewPhone(admin, admin);
  await stage.call(admin, apiKeyApi.create, {
    body: { name: 'Directory 通讯录', roleId: idIn(roleIds, 'AUDITOR') },
  });
  for (const [username, person] of Object.entries(cast)) {
    if (username !== adminUsername) await company.hire(admin, { ...person, username });
  }
  return company;
}
