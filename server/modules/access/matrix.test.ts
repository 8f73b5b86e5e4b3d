import { expect, test } from 'vitest';
import { dataScopes } from '#contract/roles';
import { userApi } from '#contract/users';
import { endpoints } from '../../../tests/support/endpoints/all';
import { exampleOf } from '../../../tests/support/endpoints/examples';
import { scene } from '../../../tests/support/server-scene';

// Who is served, written out by hand rather than derived from the permissions that the contract declares.
const administrators = ['root', 'administrator'];
const managers = [...administrators, 'manager'];
const readers = [...administrators, 'viewer'];
const managersAndReaders = [...managers, 'viewer'];
const everyone = [...managersAndReaders, 'nobody'];

const served = {
  accountApi: { me: everyone, changePassword: everyone },
  profileApi: each('read update sendCode bindMobile bindEmail', everyone),
  twoFactorApi: { ...each('enrol confirm replaceRecoveryCodes turnOff', everyone), clear: managers },
  singleSignOnApi: { confirm: everyone, ...each('identity unlink', managers) },
  pushApi: each('key subscribe unsubscribe', everyone),
  receiptApi: { withdraw: everyone, missing: everyone },
  sessionApi: { ...each('mine end', everyone), page: readers },
  userApi: {
    options: everyone,
    ...each('page sync', managersAndReaders),
    ...each('form create update setStatus resetPassword remove', managers),
  },
  departmentApi: {
    options: everyone,
    ...each('tree sync', managersAndReaders),
    ...each('form create update remove', managers),
  },
  optionApi: each('people departments peopleNames departmentNames', everyone),
  userFileApi: each('template export import progress rejected', managers),
  departmentFileApi: { export: managersAndReaders, ...each('template import progress rejected', managers) },
  itemFileApi: { export: readers, ...each('template import progress rejected', administrators) },
  logApi: {
    ...each('page entry export recent', managersAndReaders),
    ...each('noteExport trend stats', everyone),
  },
  roleApi: {
    options: everyone,
    ...each('page sync holders', readers),
    ...each('form create update setStatus remove menuIds grant', administrators),
  },
  menuApi: {
    routes: everyone,
    ...each('tree sync options', readers),
    ...each('form create update setVisible holders remove', administrators),
  },
  dictionaryApi: {
    options: everyone,
    ...each('page sync', readers),
    ...each('form create update remove', administrators),
  },
  itemApi: {
    terms: everyone,
    ...each('page sync', readers),
    ...each('form create update remove', administrators),
  },
  noticeApi: {
    ...each('page sync readers exportReaders roles', readers),
    ...each('form create update audience publish remind revoke remove', administrators),
  },
  myNoticeApi: each('page sync detail markRead acknowledge markAllRead', everyone),
  chatApi: each('history send remove online', administrators),
  recordTypeApi: { ...each('list get', readers), ...each('create update archive', administrators) },
  designerApi: each('roles columns', administrators),
  // Only administrators are given a new type. record-routes/attachments.test.ts has the scopes.
  attachmentApi: { sendPiece: everyone, ...each('facts content thumbnail', administrators) },
  myTypesApi: { list: everyone },
  binApi: each('page restore', readers),
  deviceContactApi: { ...each('report enrol', everyone), ...each('share unshare', administrators) },
  deviceApi: {
    ...each('page get', readers),
    ...each('rename removePerson retire keepInUse markLost markFound', administrators),
  },
  apiKeyApi: { page: readers, ...each('create revoke', administrators) },
  brandApi: { update: administrators },
  batchApi: each('read write', everyone),
  imageApi: each('upload read remove', everyone),
  configApi: {
    ...each('page sync clock', readers),
    ...each('form create update remove refresh confirmClock', administrators),
  },
};

function each(names, who) {
  return Object.fromEntries(names.split(' ').map((name) => [name, who]));
}

/** The calls that name one record or place, which can lie outside a department's scope. */
const aimed =
  /^(userApi|departmentApi|logApi|twoFactorApi|singleSignOnApi)\.(form|create|update|setStatus|resetPassword|remove|entry|clear|identity|unlink)$/;

async function signInAs(who, stage, deptId) {
  if (who === 'root') return { ...stage.admin, password: stage.server.adminPassword };
  const all = (await stage.server.db.selectFrom('menus').select('perm').execute()).map(({ perm }) => perm);
  const perms = {
    manager: all.filter((perm) => /^sys:(user|dept|log):/.test(perm)),
    viewer: all.filter((perm) => perm.endsWith(':query')),
  }[who];
  const user = await stage.signedIn({
    username: who,
    perms,
    deptId,
    dataScope: dataScopes.departmentAndBelow,
  });
  if (who === 'administrator') {
    const body = { roleIds: [stage.roles.administrator] };
    await stage.admin.must(userApi.update, { params: { id: user.id }, body });
  }
  return user;
}

/** The endpoint's example, with its users and departments in the given department. */
async function exampleIn(deptId, name, stage, userId) {
  const placed = {
    ...stage,
    newUser: (username) => stage.newUser(username, { deptId }),
    newDepartment: (tag) => stage.newDepartment(tag, deptId),
  };
  const example = await exampleOf(name, placed, userId);
  if (name === 'logApi.entry') {
    const [entry] = await stage.auditOf(await placed.newUser(crypto.randomUUID()));
    return { params: { id: entry.id } };
  }
  if (/^userApi\.(create|update)$/.test(name)) return { ...example, body: { ...example.body, deptId } };
  if (/^departmentApi\.(create|update)$/.test(name))
    return { ...example, body: { ...example.body, parentId: deptId } };
  return example;
}

test.for(everyone)('what %s may call, inside and outside their department', async (who) => {
  const stage = await scene();
  const places = { inside: await stage.newDepartment('North'), outside: await stage.newDepartment('South') };
  const caller = await signInAs(who, stage, places.inside);
  const [actual, expected] = [{}, {}];

  for (const { name, endpoint } of endpoints.filter((one) => !/^(public|app:)/.test(one.endpoint.access))) {
    const [group, call] = name.split('.');
    expect(served, 'every endpoint has its row in the table').toHaveProperty([group, call]);
    for (const where of aimed.test(name) ? ['inside', 'outside'] : ['inside']) {
      const input = await exampleIn(places[where], name, stage, caller.id);
      if (name === 'accountApi.changePassword') input.body.oldPassword = caller.password;
      const { status } = await caller.call(endpoint, input);

      const reaches = where === 'inside' || administrators.includes(who);
      const isPermitted = served[group][call].includes(who);
      // A log entry out of scope is not admitted to exist.
      const refusal = isPermitted && group === 'logApi' ? 404 : 403;
      actual[`${name} ${where}`] = status;
      expected[`${name} ${where}`] = isPermitted && reaches ? 200 : refusal;
    }
  }
  expect(actual).toEqual(expected);
});
