import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { binApi } from '#contract/bin';
import { deviceContactApi } from '#contract/device-contact';
import { deviceApi } from '#contract/devices';
import { userApi } from '#contract/users';
import { newSecret, reportOf } from '../../../tests/support/endpoints/device-examples';
import { scene, sessionOf } from '../../../tests/support/server-scene';
import { noWork, sharedTablet } from '../../../tests/support/shared-tablet';
import { day, minute } from '../../clock';
import { countOf } from '../../db/paging';
import { removeExpired } from '../../housekeeping/schedule';

async function depot() {
  const stage = await scene();
  const tablet = await sharedTablet(stage);
  const kim = await tablet.enrol(await stage.signedIn({ username: 'kim' }));
  return {
    ...stage,
    tablet,
    kim,
    kimAgain: () => sessionOf(stage.server, 'kim', kim.password),
    act: (name) => stage.admin.must(deviceApi[name], { params: { id: tablet.id, userId: kim.id } }),
  };
}

const statusOf = async (session) => (await session.call(accountApi.me)).status;

test('a report needs no structural turn and leaves no trace, and a stranger’s registers nothing', async () => {
  const { server, admin, changeSetting } = await scene();
  await changeSetting('device.idle-lock-minutes', '12');
  const traces = () =>
    Promise.all(['revisions', 'auditLog', 'receipts'].map((name) => countOf(server.db.selectFrom(name))));
  const before = await traces();
  const body = reportOf(newSecret());
  const locked = async () => (await server.call(deviceContactApi.reportLocked, { body })).data;
  Object.assign(server.db.queues, { structural: undefined, ordinary: undefined });

  expect(await locked()).toMatchObject({ state: 'unknown' });
  const standing = await admin.must(
    deviceContactApi.report,
    { body },
    { headers: { 'idempotency-key': 'a' } },
  );
  expect(standing).toMatchObject({ state: 'active', idleLockMinutes: 12, ended: [] });
  expect(await locked()).toEqual(standing);
  expect(await admin.must(deviceContactApi.report, { body: reportOf(newSecret()) })).toMatchObject({
    state: 'unknown',
  });
  expect(await traces()).toEqual(before);
  expect(JSON.stringify(await server.db.selectFrom('devices').selectAll().execute())).not.toContain(
    body.secret,
  );
});

test('a repeated enrolment gives the same keys, a new session the same data key, and a sent one takes its place', async () => {
  const { admin, tablet, kim, kimAgain } = await depot();
  const { dataKey, keyId, sealingKey } = kim;
  expect(await tablet.enrol(kim)).toMatchObject({ dataKey, keyId, sealingKey });

  const later = await tablet.enrol(await kimAgain());
  expect(later.dataKey).toBe(dataKey);
  expect(later.sealingKey).not.toBe(sealingKey);
  expect(await statusOf(kim)).toBe(401);
  await tablet.enrol(later, { dataKey: sealingKey });
  expect((await tablet.enrol(await kimAgain())).dataKey).toBe(sealingKey);

  const secret = newSecret();
  await admin.must(deviceContactApi.report, { body: reportOf(secret) });
  expect(await admin.call(deviceContactApi.enrol, { body: { secret } })).toMatchObject({
    msg: 'This device is not shared',
  });
  expect(await admin.call(deviceContactApi.enrol, { body: { secret: tablet.secret } })).toMatchObject({
    status: 401,
  });
});

test('a data key outlasts removal, loss, the bin and a year of silence, until the device lets go of its person', async () => {
  const { server, admin, tablet, kim, kimAgain, act } = await depot();
  const keptKey = async () => (await tablet.enrol(await kimAgain())).dataKey;
  await tablet.report({ people: [] });
  await act('removePerson');
  await act('markLost');
  await admin.must(userApi.remove, { params: { ids: kim.id } });
  await tablet.report({ people: [kim.entry()] });
  await admin.must(binApi.restore, { params: { id: kim.id } });
  await server.clock.pass(400 * day);
  await removeExpired(server);
  expect(await keptKey()).toBe(kim.dataKey);

  await server.db.deleteFrom('sessions').execute();
  await tablet.report({ people: [] });
  expect(await countOf(server.db.selectFrom('sealingKeys'))).toBe(0);
  expect(await keptKey()).not.toBe(kim.dataKey);
});

test('a loss ends the device’s sessions, and any from before it that shows up there, but not a new sign-in', async () => {
  const { server, tablet, kim, kimAgain, act } = await depot();
  const [reporting, enrolling, elsewhere] = [await kimAgain(), await kimAgain(), await kimAgain()];
  await act('markLost');
  server.clock.advance(1000);

  expect(await tablet.report({}, reporting)).toMatchObject({ state: 'lost' });
  await expect(tablet.enrol(enrolling)).rejects.toThrow(/401/);
  const fresh = await tablet.enrol(await kimAgain());
  expect(await Promise.all([kim, reporting, enrolling, elsewhere, fresh].map(statusOf))).toEqual([
    401, 401, 401, 200, 200,
  ]);
  await act('markFound');
  expect(await tablet.report()).toMatchObject({ state: 'active' });
});

test('a loss that was marked while the server’s clock ran ahead lets people sign in once it is put right', async () => {
  const { server, tablet, kimAgain, act } = await depot();
  server.clock.advance(10 * minute);
  await act('markLost');
  server.clock.advance(-10 * minute);
  expect(await statusOf(await tablet.enrol(await kimAgain()))).toBe(200);
});

test('a retiring device works until it wipes itself, and no other can claim to', async () => {
  const { tablet, kim, act } = await depot();
  const after = async (fields) => [
    (await tablet.report({ people: [kim.entry()], ...fields })).state,
    await statusOf(kim),
  ];
  await act('retire');
  expect(await after({})).toEqual(['retiring', 200]);
  await act('keepInUse');
  expect(await after({ isWiping: true })).toEqual(['active', 200]);
  await act('retire');
  const people = [kim.entry({ unsent: 1, unsentSince: Date.now() })];
  expect(await after({ isWiping: true, people })).toEqual(['retiring', 200]);
  expect(await after({ isWiping: true })).toEqual(['retired', 401]);
  expect(await after({})).toEqual(['retired', 401]);
  // It never got the answer, and was used on with no signal.
  expect(await after({ people })).toEqual(['retiring', 401]);
});

test('a clock that was changed, or absurd figures, make no work look new and move no sync', async () => {
  const { admin, tablet, kim } = await depot();
  const now = Date.now();
  /** A sync and a change from one time, as the Devices page then dates them, in days before now. */
  async function agesAfter(time, deviceTime, unsent = 1) {
    await tablet.report({ deviceTime, lastSyncAt: time, people: [kim.entry({ unsent, unsentSince: time })] });
    const { lastSyncAt, unsentSince } = await admin.must(deviceApi.get, { params: tablet });
    return [lastSyncAt, unsentSince].map((at) => at && Math.round((now - Date.parse(at)) / day));
  }
  const [then, year, most] = [now - 5 * day, 365 * day, Number.MAX_SAFE_INTEGER];

  expect(await agesAfter(then, now - 20 * year), 'a flat battery').toEqual([5, 5]);
  expect(await agesAfter(then + year, now + year), 'ahead').toEqual([5, 5]);
  expect(await agesAfter(then + year, now), 'put right').toEqual([5, 5]);
  expect(await agesAfter(then - year, now, 0), 'put right from behind').toEqual([5, null]);

  const heavy = { unsent: most, unsentSince: 0, parked: most, parkedSince: most };
  const people = [kim.entry(heavy), { ...heavy, userId: 'nobody' }];
  await tablet.report({ deviceTime: most, usedBytes: most, quotaBytes: most, people });
  expect((await admin.must(deviceApi.page, {})).list).toMatchObject([
    { unsent: most, concerns: expect.arrayContaining(['old-unsent', 'storage-full', 'clock']) },
  ]);
});

test('a grant shares its device again after a restore, but no other, and not after it was made personal', async () => {
  const { server, admin, tablet, kim, kimAgain } = await depot();
  const sharing = { grant: tablet.grant, name: 'Gate' };
  const isShared = async ({ id }) => (await admin.must(deviceApi.get, { params: { id } })).isShared;
  await server.db.deleteFrom('devices').execute();
  await server.db.deleteFrom('sessions').where('userId', '=', kim.id).execute();

  expect(await tablet.report({ sharing })).toMatchObject({ state: 'unknown' });
  expect(await isShared(await tablet.report({ sharing, secret: newSecret() }, await kimAgain()))).toBe(false);
  expect(await tablet.report({ sharing }, await kimAgain())).toMatchObject({ id: tablet.id, name: 'Gate' });
  expect(await isShared(tablet)).toBe(true);

  await admin.must(deviceContactApi.unshare, { body: { secret: tablet.secret } });
  expect(await isShared(await tablet.report({ sharing }, await kimAgain()))).toBe(false);
});

test('the clean-up forgets only a personal device that has long been silent and empty', async () => {
  const { server, tablet, kim, kimAgain } = await depot();
  const personal = async (people) =>
    (await tablet.report({ secret: newSecret(), people }, await kimAgain())).id;
  await personal([]);
  const holding = await personal([{ ...noWork, userId: kim.id, unsent: 1 }]);
  await server.clock.pass(60 * day);
  const recent = await personal([]);
  await server.clock.pass(31 * day);
  await removeExpired(server);
  const left = await server.db.selectFrom('devices').select('id').orderBy('createTime').execute();
  expect(left.map(({ id }) => id)).toEqual([tablet.id, holding, recent]);
});
