import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { configApi, configList } from '#contract/config';
import { departmentApi } from '#contract/departments';
import { dictionaryApi, dictionaryList } from '#contract/dictionaries';
import { itemApi } from '#contract/dictionary-items';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { roleApi, roleList } from '#contract/roles';
import { rootId } from '#contract/tree';
import { userApi, userList } from '#contract/users';
import { selectDepartments } from '@/features/departments/listing';
import { itemListing } from '@/features/dictionaries/listing';
import { myNoticeListing, noticeListing } from '@/features/notices/listing';
import { selectPage } from '@/offline/select';
import { filtersOf, listingOf } from '@/records/listing';
import { announceSignIns } from '../../server/modules/users/sign-ins';
import { openDevice } from '../support/device/device';
import { anyText, someText } from '../support/device/texts';
import { startServer } from '../support/server';

const seed = 1;
const hourMs = 3_600_000;
const status = fc.constantFrom(0, 1);
const sort = fc.constantFrom(0, 1, 2, 10);
const code = fc.string({ unit: fc.constantFrom(...'aAbéÉ张Ａ12_.-'.split('')), minLength: 1, maxLength: 4 });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

let server, device, token;
const rows = {};
const idsOf = (resource) => rows[resource].map(({ id }) => id);

async function download(resource) {
  await device.pull(resource);
  rows[resource] = (await device.stored(resource)).rows;
}

/** Creates records through the API, some at the same instant. It may refuse a few, such as a taken code. */
async function fill(resource, endpoint, count, shape, params) {
  ({ accessToken: token } = await server.signIn());
  for (const [at, body] of fc.sample(fc.record(shape), { seed, numRuns: count }).entries()) {
    if (at % 3 === 0) vi.setSystemTime(Date.now() + 1000);
    await server.call(endpoint, { params, body }, { token });
  }
  await download(resource);
  vi.setSystemTime(Date.now() + 1);
}

beforeAll(async () => {
  // The users below are made over the days on which New York's clocks go forward.
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-03-06T12:00Z') });
  server = await startServer();
  device = await openDevice(server);

  for (let level = 0; level < 3; level++) {
    const parentId = fc.constantFrom(rootId, ...(level ? idsOf('departments') : []));
    const shape = { parentId, name: someText, code: someText.map((text) => text + level), sort, status };
    await fill('departments', departmentApi.create, 12, shape);
  }
  const dataScope = fc.constantFrom(1, 2, 3, 4);
  await fill('roles', roleApi.create, 40, { name: someText, code, dataScope, sort, status });
  await fill('config', configApi.create, 40, {
    configName: someText,
    configKey: code,
    configValue: someText,
  });
  await fill('dictionaries', dictionaryApi.create, 40, {
    name: someText,
    nameEn: anyText(),
    dictCode: code,
    status,
  });
  for (const { dictCode } of rows.dictionaries.slice(-3)) {
    const shape = { label: someText, labelEn: anyText(), value: someText, sort, status };
    await fill('dictionary-items', itemApi.create, 25, shape, { code: dictCode });
  }

  const enabledRoles = rows.roles.filter((role) => role.status === 1).map(({ id }) => id);
  for (let batch = 0; batch < 20; batch++) {
    await fill('users', userApi.create, 6, {
      username: someText.map((text) => text.replaceAll(/\s/g, '') + batch),
      nickname: fc.constantFrom(...fc.sample(someText, { seed: batch, numRuns: 6 })),
      deptId: fc.option(fc.constantFrom(...idsOf('departments'))),
      roleIds: fc.subarray(enabledRoles.slice(0, 6), { minLength: 1, maxLength: 3 }),
      gender: fc.option(fc.nat(2)),
      mobile: fc.constantFrom('', `1380000${batch}`, `+8610${batch}000`),
      email: fc.constantFrom('', `É${batch}@example.com`, `e${batch}@Example.com`, '张@example.com'),
      status,
    });
    vi.setSystemTime(Date.now() + 5.25 * hourMs);
  }

  await fill('notices', noticeApi.create, 40, {
    title: someText,
    content: fc.constant('<p>Text</p>'),
    type: sort,
    level: fc.constantFrom('', 'L', 'm', 'H'),
  });
  for (const [at, id] of idsOf('notices').slice(10).entries()) {
    if (at % 3 === 0) vi.setSystemTime(Date.now() + 1000);
    await server.call(noticeApi.publish, { params: { id } }, { token });
    if (at % 2 === 0) await server.call(myNoticeApi.markRead, { params: { ids: id } }, { token });
    if (at % 5 === 0) await server.call(noticeApi.revoke, { params: { id } }, { token });
  }
  await download('notices');
  await download('my-notices');

  // Passwords and sign-ins reach a device that has the rows already. Some sign in at the same instant.
  for (const [at, { id, username, status }] of rows.users.entries()) {
    if (at % 4 === 0 || username === 'admin') continue;
    const password = `the password of number ${at}`;
    if (at % 4 === 1) await server.setPassword(id, password);
    else await server.call(userApi.resetPassword, { params: { id }, body: { password } }, { token });
    if (at % 5 === 0) vi.setSystemTime(Date.now() + 1000);
    if (at % 3 > 0 && status === 1) await server.signIn(username, password);
  }
  await announceSignIns(server);
  await download('users');
});

afterAll(async () => {
  vi.useRealTimers();
  await server.close();
});

const keywords = maybe(
  fc.oneof(
    { arbitrary: anyText(2), weight: 9 },
    { arbitrary: fc.constantFrom('员工', '密码', 'zs', 'li', '138 0', '+86 (0)10 1'), weight: 2 },
  ),
);

/** Paging, keywords, and a sort by any field that the endpoint allows. */
const listQuery = ({ query }) => ({
  pageNum: fc.constantFrom(1, 1, 1, 2, 3),
  pageSize: fc.constantFrom(1, 5, 20, 200),
  keywords,
  field: fc.constantFrom(undefined, ...query.shape.field.def.innerType.def.out.options),
  direction: fc.constantFrom(undefined, 'ASC', 'DESC'),
});

/** Most queries have to find something, or agreeing on them would mean little. */
async function expectSameAnswers(queries, fromServer, fromSnapshot) {
  let found = 0;
  await fc.assert(
    fc.asyncProperty(fc.record(queries), async (query) => {
      const { status, data } = await fromServer(query, { token });
      expect(status).toBe(200);
      expect(fromSnapshot(query)).toEqual(data);
      if ((data.list ?? data).length > 1) found++;
    }),
    { seed, numRuns: 400 },
  );
  expect(found).toBeGreaterThan(40);
}

describe('a snapshot gives the same answer as the server', () => {
  test.for(['UTC', 'Asia/Shanghai', 'America/New_York'])('for users, seen from %s', async (tz) => {
    vi.stubEnv('TZ', tz);
    onTestFinished(() => void vi.unstubAllEnvs());
    const day = fc.constantFrom('', '2026-03-06', '2026-03-07', '2026-03-08', '2026-03-09', '2026-03-11');
    await expectSameAnswers(
      {
        ...listQuery(userApi.page),
        status: maybe(status),
        deptId: maybe(maybe(fc.constantFrom(...idsOf('departments')))),
        roleIds: maybe(
          fc.subarray([...new Set(rows.users.flatMap((user) => user.roleIds))], { maxLength: 3 }),
        ),
        createTime: maybe(fc.tuple(day, day)),
        passwordState: maybe(maybe(fc.constantFrom('none', 'temporary', 'own'))),
        hasSignedIn: maybe(maybe(fc.boolean())),
      },
      (query, as) => server.call(userApi.page, { query: { ...query, tz } }, as),
      (query) =>
        selectPage(rows.users, query, {
          ...listingOf(userList),
          filter: filtersOf(userList, rows.departments),
        }),
    );
  });

  test('for departments', async () => {
    await expectSameAnswers(
      { keywords, status: maybe(status) },
      (query, as) => server.call(departmentApi.tree, { query }, as),
      (query) => selectDepartments(rows.departments, query),
    );
  });

  test('for the items of a dictionary, however its code is spelt', async () => {
    const codes = [...new Set(rows['dictionary-items'].map((item) => item.dictCode))];
    const dictCode = fc.constantFrom(...codes, ...codes.map((text) => text.toUpperCase()));
    await expectSameAnswers(
      { ...listQuery(itemApi.page), status: maybe(status), dictCode },
      ({ dictCode, ...query }, as) => server.call(itemApi.page, { params: { code: dictCode }, query }, as),
      (query) => selectPage(rows['dictionary-items'], query, itemListing),
    );
  });

  test.for([
    ['dictionaries', dictionaryApi.page, listingOf(dictionaryList), { status: maybe(status) }],
    ['roles', roleApi.page, listingOf(roleList), { status: maybe(status) }],
    ['config', configApi.page, listingOf(configList), {}],
    ['notices', noticeApi.page, noticeListing, { publishStatus: maybe(fc.constantFrom(0, 1, -1)) }],
    ['my-notices', myNoticeApi.page, myNoticeListing, { isRead: maybe(status), withContent: fc.constant(1) }],
  ])('for %s', async ([resource, endpoint, listing, filters]) => {
    await expectSameAnswers(
      { ...listQuery(endpoint), ...filters },
      (query, as) => server.call(endpoint, { query }, as),
      (query) => selectPage(rows[resource], query, listing),
    );
  });
});
