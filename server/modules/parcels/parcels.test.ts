import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { fromBase64, toBase64 } from '#contract/cipher';
import { codes } from '#contract/codes';
import { deviceContactApi } from '#contract/device-contact';
import { deviceApi } from '#contract/devices';
import { limits } from '#contract/limits';
import { logApi } from '#contract/logs';
import { parcelApi } from '#contract/parcels';
import { receiptApi } from '#contract/receipts';
import { openParcel, sealParcel } from '#contract/sealing';
import { userApi } from '#contract/users';
import { downloadFile, photoOf, picturedReports } from '../../../tests/support/attachments';
import { designType } from '../../../tests/support/record-types';
import { scene, sessionOf } from '../../../tests/support/server-scene';
import { sharedTablet } from '../../../tests/support/shared-tablet';
import { day } from '../../clock';
import { ServerBusy } from '../../db/write-queue';

const fault = (title: string, rest = {}) => ({
  path: '/records/faults',
  key: title,
  body: { title, ...rest },
});
const untitled = { ...fault(''), key: 'untitled' };
const verdictsOf = (deliveries) => deliveries.map(({ verdict }) => verdict);

/** Kim and Lee, who may both report faults, on one tablet. */
async function depot(options?, type = picturedReports) {
  const stage = await scene(options);
  const { server, admin } = stage;
  const faults = await designType(admin, type);
  const perms = ['query', 'add', 'edit'].map(faults.permission);
  const tablet = await sharedTablet(stage);
  const kim = await tablet.enrol(await stage.signedIn({ username: 'kim', perms }));
  const lee = await tablet.enrol(await stage.signedIn({ username: 'lee', perms }));
  /** Every change that was made to a report, in order. */
  async function written() {
    const entries = server.db.selectFrom('auditLog').selectAll().where('resource', '=', faults.resource);
    const done = await entries.where('outcome', '=', codes.success).orderBy('id').execute();
    return done.map(({ username, recordName }) => `${username}: ${JSON.parse(recordName).en}`);
  }
  return { ...stage, faults, perms, tablet, kim, lee, written, deliver: tablet.deliver };
}

test('changes of two authors arrive once each, and the log names author and device', async () => {
  const { server, admin, kim, lee, deliver, written } = await depot();
  const madeAt = new Date(Date.now() - day).toISOString();
  const parcels = [
    await kim.seal(1, { ...fault('Leak'), madeAt }),
    await lee.seal(1, fault('Crack')),
    await kim.seal(2, fault('Rust'), { needs: ['Leak'] }),
  ];
  const rounds = [
    ...(await Promise.all([deliver(...parcels), deliver(...parcels)])),
    await deliver(...parcels),
  ];

  for (const round of rounds) {
    expect(round).toEqual(parcels.map(() => ({ verdict: 'done', note: expect.any(String) })));
    expect(await kim.outcomeOf(round[0])).toBe('applied');
  }
  expect(await written()).toEqual(['kim: Leak', 'lee: Crack', 'kim: Rust']);
  const { list } = await admin.must(logApi.page, { query: { keywords: 'Leak' } });
  expect(list).toMatchObject([{ username: 'kim', device: 'Gate', carried: true, madeAt }]);

  await kim.must({ method: 'POST', path: '/records/faults' }, { body: { title: 'Own' } });
  expect((await admin.must(logApi.page)).list[0]).toMatchObject({ device: 'Gate', carried: false });
  const stored = JSON.stringify([
    await server.db.selectFrom('auditLog').selectAll().execute(),
    await server.db.selectFrom('receipts').selectAll().execute(),
  ]);
  for (const secret of [kim.dataKey, kim.sealingKey]) expect(stored).not.toContain(secret);
});

test('a parcel that is not as its author sealed it does nothing, and does not spoil the true one', async () => {
  const { kim, lee, deliver, written } = await depot();
  const parcel = await kim.seal(1, fault('Leak'));
  const bytes = fromBase64(parcel.sealed);
  const flipped = (at) => toBase64(bytes.with(at, bytes.at(at) ^ 1));
  const [refused] = await deliver(await lee.seal(1, untitled));
  const cases = {
    'another nonce': { ...parcel, sealed: flipped(0) },
    'another text': { ...parcel, sealed: flipped(40) },
    'another tag': { ...parcel, sealed: flipped(-1) },
    'cut short': { ...parcel, sealed: toBase64(bytes.subarray(0, 60)) },
    'not Base64': { ...parcel, sealed: '%' },
    'moved to a colleague’s key': { ...parcel, keyId: lee.keyId },
    'moved to no key': { ...parcel, keyId: 'none' },
    'sealed by a colleague in the author’s name': await sealParcel(
      { ...lee.key, id: kim.keyId },
      await openParcel(kim.key, parcel.sealed),
    ),
    'a note': { keyId: lee.keyId, sealed: refused.note },
    malformed: await kim.seal(1, fault('Leak'), { number: 'one' }),
  };
  for (const [name, spoiled] of Object.entries(cases))
    expect(await deliver(spoiled), name).toEqual([{ verdict: 'needs-author' }]);
  expect(await written()).toEqual([]);
  expect(verdictsOf(await deliver(parcel))).toEqual(['done']);
});

test('a parcel out of turn waits, with all behind it, and one that was overtaken never runs', async () => {
  const { kim, lee, deliver, written } = await depot();
  const [first, second] = [await kim.seal(1, fault('Leak')), await kim.seal(2, fault('Rust'))];
  expect(await deliver(second, first, await lee.seal(1, fault('Crack')))).toEqual([{ verdict: 'later' }]);
  expect(verdictsOf(await deliver(first, second))).toEqual(['done', 'done']);

  const [old, resealed] = [await kim.seal(3, fault('Typo')), await kim.seal(4, fault('Fixed'), { after: 0 })];
  const [, late] = await deliver(resealed, old);
  expect(await kim.outcomeOf(late)).toBe('unknown');
  expect(await written()).toEqual(['kim: Leak', 'kim: Rust', 'kim: Fixed']);
});

test('a refusal is by present rights, is sealed from the carrier, and stands after its cause has gone', async () => {
  const { server, kim, lee, perms, deliver, written } = await depot();
  const parcels = [
    await kim.seal(1, { ...fault('Leak'), language: 'zh-cn' }),
    await kim.seal(2, fault('On the leak'), { needs: ['Leak'] }),
  ];
  await server.setPerms(kim.roleId, []);
  const first = await deliver(...parcels);
  await server.setPerms(kim.roleId, perms);

  for (const deliveries of [first, await deliver(...parcels)]) {
    expect(deliveries).toEqual(parcels.map(() => ({ verdict: 'needs-author', note: expect.any(String) })));
    expect(await Promise.all(deliveries.map(kim.outcomeOf))).toEqual([
      { status: 403, code: codes.forbidden, data: null, msg: '你没有执行此操作的权限' },
      'untried',
    ]);
    await expect(lee.outcomeOf(deliveries[0])).rejects.toThrow(/operation/i);
  }
  await deliver(await kim.seal(3, fault('Apart')));
  expect(await written()).toEqual(['kim: Apart']);
});

describe('a parcel is given back untried', () => {
  const sentItself = (kim, title) =>
    kim.must(
      { method: 'POST', path: '/records/faults' },
      { body: { title } },
      { headers: { 'idempotency-key': 'Leak' } },
    );
  const mustChange = ({ server, kim }) =>
    server.db.updateTable('users').set({ mustChangePassword: 1 }).where('id', '=', kim.id).execute();
  const mustSetUp = ({ server, kim }) =>
    server.db.updateTable('roles').set({ requiresTwoFactor: 1 }).where('id', '=', kim.roleId).execute();

  test.for([
    { name: 'older than a receipt may be', rest: { heardAt: Date.now() - 81 * day }, outcome: 'unknown' },
    { name: 'if its author must change their password', before: mustChange, outcome: 'untried' },
    { name: 'if its author must set up two-factor sign-in', before: mustSetUp, outcome: 'untried' },
    {
      name: 'if its call cannot be batched',
      change: { method: 'PUT', path: '/user/password' },
      outcome: expect.objectContaining({ code: codes.malformed }),
    },
    {
      name: 'if its author has withdrawn its key',
      before: ({ kim }) => kim.must(receiptApi.withdraw, { body: { key: 'Leak' } }),
      outcome: expect.objectContaining({ code: codes.keyReused }),
    },
    {
      name: 'if its key was used for another change',
      before: ({ kim }) => sentItself(kim, 'Other'),
      outcome: expect.objectContaining({ code: codes.keyReused }),
      effects: ['kim: Other'],
    },
    {
      name: 'unless its author has sent it, however long ago',
      before: ({ kim }) => sentItself(kim, 'Leak'),
      rest: { heardAt: 0 },
      outcome: 'applied',
      effects: ['kim: Leak'],
    },
  ])('$name, and the next has its turn', async ({ before, change, rest, outcome, effects = [] }) => {
    const world = await depot();
    const { kim, deliver, written } = world;
    await before?.(world);
    const parcel = await kim.seal(1, { ...fault('Leak'), ...change }, rest);
    const [first, again, next] = await deliver(parcel, parcel, await kim.seal(2, untitled));
    expect([await kim.outcomeOf(first), await kim.outcomeOf(again)]).toEqual([outcome, outcome]);
    expect(next).toEqual({ verdict: 'needs-author', note: expect.any(String) });
    expect(await written()).toEqual(effects);
  });
});

test('only its own session voids a key’s parcels, even one that is already waiting for its turn', async () => {
  const { server, tablet, kim, lee, deliver, written } = await depot();
  const voided = (through) => ({ voided: { keyId: kim.keyId, through } });
  await tablet.report(voided(9));
  await tablet.report(voided(9), lee);
  expect(verdictsOf(await deliver(await kim.seal(1, fault('Leak'))))).toEqual(['done']);

  const queue = server.db.queues.ordinary;
  vi.spyOn(queue, 'run').mockImplementationOnce(async (...write) => {
    await tablet.report(voided(3), kim);
    return queue.run(...write);
  });
  const deliveries = await deliver(await kim.seal(2, fault('Discarded')), await kim.seal(3, fault('Too')));
  expect(await Promise.all(deliveries.map(kim.outcomeOf))).toEqual(['unknown', 'unknown']);
  expect(await written()).toEqual(['kim: Leak']);
});

test('a busy server says when to come back, and has passed nothing', async () => {
  const { server, kim, deliver, written } = await depot();
  const parcels = [await kim.seal(1, fault('Leak')), await kim.seal(2, fault('Rust'))];
  vi.spyOn(server.db.queues.ordinary, 'run').mockRejectedValueOnce(new ServerBusy());
  expect(await deliver(...parcels)).toEqual([{ verdict: 'later', retryAfter: expect.any(Number) }]);
  await deliver(...parcels);
  expect(await written()).toEqual(['kim: Leak', 'kim: Rust']);
});

const onKim = (endpoint, input) => (world) =>
  world.admin.must(endpoint, { params: { id: world.kim.id, ids: world.kim.id }, ...input });
const onTablet = (endpoint) => (world) =>
  world.admin.must(endpoint, { params: { id: world.tablet.id, userId: world.kim.id } });

test.for([
  { name: 'its author is disabled', end: onKim(userApi.setStatus, { query: { status: 0 } }) },
  {
    name: 'their password is reset',
    end: onKim(userApi.resetPassword, { body: { password: 'a fresh password 1' } }),
  },
  { name: 'they are deleted', end: onKim(userApi.remove, {}) },
  { name: 'they are removed', end: onTablet(deviceApi.removePerson), isRemoved: true },
  { name: 'the device is lost', end: onTablet(deviceApi.markLost) },
  { name: 'they sign out', end: ({ kim }) => kim.must(authApi.logout, { body: {} }) },
  { name: 'their session idles out', end: ({ server }) => server.clock.pass(31 * day) },
  {
    name: 'they enrol again from a new session',
    end: async ({ server, tablet, kim }) => tablet.enrol(await sessionOf(server, 'kim', kim.password)),
  },
  {
    name: 'they make the device personal',
    async end({ server, tablet, kim, perms }) {
      await server.setPerms(kim.roleId, [...perms, 'sys:device:edit']);
      await kim.must(deviceContactApi.unshare, { body: { secret: tablet.secret } });
    },
  },
])('a key writes nothing once $name, and the device is told', async ({ end, isRemoved = false }) => {
  const world = await depot();
  const { tablet, kim, deliver, written } = world;
  const people = [kim.entry(), kim.entry({ keyId: 'never-issued' })];
  expect((await tablet.report({ people })).ended).toEqual([]);
  const parcel = await kim.seal(1, fault('Leak'));
  await end(world);

  expect(await deliver(parcel)).toEqual([{ verdict: 'needs-author' }]);
  expect(await written()).toEqual([]);
  expect((await tablet.report({ people })).ended).toEqual([{ keyId: kim.keyId, isRemoved }]);
});

test('a carried change is no use of its author’s tokens: one whose renewal was lost can still renew', async () => {
  const { server, kim, deliver } = await depot();
  const renew = () => server.call(authApi.refresh, { body: { refreshToken: kim.refreshToken } });
  await renew();
  await deliver(await kim.seal(1, fault('Leak')), await kim.seal(2, fault('Rust')));
  server.clock.advance(day);
  const { data } = await renew();
  expect(await server.call(accountApi.me, {}, { token: data?.accessToken })).toMatchObject({ status: 200 });
});

test('a photo is carried in pieces, by its author’s key alone', async () => {
  const { admin, kim, lee, deliver } = await depot();
  const photo = photoOf(limits.pieceBytes + 5000);
  const { id, upload, about } = photo;
  const piece = (who, offset, end) =>
    sealParcel(who.key, {
      kind: 'piece',
      id,
      offset,
      bytes: upload.subarray(offset, end),
      language: 'en',
      ...(offset === 0 && { about }),
    });
  const [head, tail] = [await piece(kim, 0, limits.pieceBytes), await piece(kim, limits.pieceBytes)];
  const outcome = async (parcel, who = kim) => who.outcomeOf((await deliver(parcel))[0]);

  expect(await outcome(head)).toMatchObject({ status: 404 });
  await deliver(await kim.seal(1, fault('Leak', { photos: [id] })));
  expect(await outcome(await piece(lee, 0, 3000), lee)).toMatchObject({ status: 404 });
  expect(await deliver(await piece(kim, 0))).toEqual([{ verdict: 'needs-author' }]);
  const outcomes = [];
  for (const parcel of [tail, head, head, tail, head]) outcomes.push(await outcome(parcel));
  expect(outcomes).toEqual(['untried', 'received', 'received', 'applied', 'applied']);
  expect((await downloadFile(admin, id)).equals(photo.content)).toBe(true);
});

test('an edit of the largest record is carried with its base, and a larger request is refused', async () => {
  const ids = Array.from({ length: 8 }, (_, at) => `part${at}`);
  const parts = ids.map((id) => ({
    id,
    kind: 'longText',
    label: { en: id },
    maxLength: limits.longTextChars,
  }));
  const { server, kim, faults, deliver } = await depot(
    {},
    { ...picturedReports, fields: [...picturedReports.fields, ...parts] },
  );
  const filled = (character) => Object.fromEntries(ids.map((id) => [id, character.repeat(18_700)]));
  const { id } = await kim.must(faults.api.create, { body: { title: 'Long', ...filled('旧') } });
  const body = { ...filled('新'), base: filled('旧') };
  const parcel = await kim.seal(1, { method: 'PUT', path: `/records/faults/${id}`, body });

  expect(parcel.sealed.length).toBeGreaterThan(limits.bodyBytes);
  expect(await server.call(parcelApi.deliver, { body: { parcels: [parcel, parcel] } })).toMatchObject({
    status: 413,
  });
  expect(verdictsOf(await deliver(parcel))).toEqual(['done']);
});

test('a tablet that keeps repeating itself leaves the others at its address their turn', async () => {
  const { server, tablet, kim, lee, deliver } = await depot({ requestsPerMinute: 50 });
  const parcels = [await kim.seal(1, fault('Leak'))];
  const statuses = [];
  for (let count = 0; count < 60; count++) {
    statuses.push((await server.call(parcelApi.deliver, { body: { parcels } })).status);
    await tablet.report();
  }
  expect(statuses.at(-1)).toBe(429);
  expect(verdictsOf(await deliver(await lee.seal(1, fault('Crack'))))).toEqual(['done']);
  expect(await tablet.report({ secret: 'x'.repeat(40) })).toMatchObject({ state: 'unknown' });
});

test('forty tablets at one address may each have a full request on its way', async () => {
  const { server } = await scene();
  const url = `${await server.listen()}/prod-api/parcels`;
  const body = '{"parcels":[]}'.padEnd(limits.parcelBytes);
  const headers = {
    'content-type': 'application/json',
    'content-length': body.length,
    expect: '100-continue',
  };
  const requests = Array.from({ length: 40 }, () => request(url, { method: 'POST', agent: false, headers }));
  const answers = Promise.all(
    requests.map(async (one) => (await once(one, 'response'))[0].resume().statusCode),
  );
  await Promise.all(requests.map((one) => once(one, 'continue')));
  for (const one of requests) one.end(body);
  expect(new Set(await answers)).toEqual(new Set([200]));
});
