import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { departmentApi } from '#contract/departments';
import { awaitsAnswer } from '@/offline/outbox/entry';
import { departments } from '../support/device/changes';
import { isBatch, lost, seededRandom, stoppingEarly } from '../support/device/link';
import { deviceScene, standingOf } from '../support/device/scene';

/** A scene whose `drainOver` tells how many changes each request held. A plain call is written as 1. */
async function batchScene() {
  const stage = await deviceScene();
  async function drainOver(link = stage.wire) {
    const sizes = [];
    const { drain } = stage.device.connect((url, init) => {
      if (init.method !== 'GET') sizes.push(isBatch(url, init) ? JSON.parse(init.body).changes.length : 1);
      return link(url, init);
    });
    return { ...(await drain()), sizes };
  }
  const hireMany = (count) =>
    stage.queue(...Array.from({ length: count }, (_, at) => stage.hire(`new${at}`)));
  const applied = async () =>
    (
      await stage.server.db
        .selectFrom('auditLog')
        .select('recordId')
        .where('madeAt', 'is not', null)
        .where('outcome', '=', '00000')
        .orderBy('id')
        .execute()
    ).map(({ recordId }) => recordId);
  const undoable = async () => (await stage.device.entries()).map((entry) => !awaitsAnswer(entry));
  return { ...stage, drainOver, hireMany, applied, undoable };
}

const idsOf = (entries) => entries.map(({ recordId }) => recordId);
const deaf = (wire) => (url, init) => wire(url, init).then(lost);

test('one change goes as its own call, and a backlog in batches that grow to 100', async () => {
  const { wire, queue, hire, hireMany, drainOver, applied } = await batchScene();
  const link = vi.fn(wire);
  const first = await queue(hire('kim'));
  await drainOver(link);
  expect(link.mock.calls.map(([url]) => url)).toEqual(['/prod-api/user']);

  const many = await hireMany(300);
  const { sizes } = await drainOver();
  expect(sizes.length).toBeLessThanOrEqual(5);
  expect(Math.max(...sizes)).toBe(100);
  expect(await applied()).toEqual(idsOf([...first, ...many]));
});

test('a key holds across a batch and a lone resend, in either order', async () => {
  const { wire, queue, hire, drainOver, applied } = await batchScene();
  const kim = await queue(hire('kim', { nickname: '金 "Kim" \\ é' }));
  const lee = await queue(hire('lee', { nickname: '李' }));
  const singly = (url, init) => wire(isBatch(url, init) ? `${url}-of-another-release` : url, init);
  await drainOver(async () => lost());
  await drainOver((url, init) => (isBatch(url, init) ? singly : deaf(wire))(url, init));
  expect(await applied()).toEqual(idsOf(kim));
  await drainOver(deaf(wire));
  expect(await applied()).toEqual(idsOf([...kim, ...lee]));
  expect(await drainOver(singly)).toEqual({ kind: 'empty', sizes: [2, 1, 1] });
  expect(await applied()).toEqual(idsOf([...kim, ...lee]));
});

describe('a batch that fails as a whole parks nothing', () => {
  const envelope = (status, code) => Response.json({ code, data: null, msg: 'No' }, { status });
  test.for([
    ['a server without the call', () => envelope(404, 'C0113')],
    ['a fault', () => envelope(500, 'B0001')],
    ['a body that is too large', () => envelope(413, 'A0400')],
    ['a proxy’s 413', () => new Response('<h1>Too large</h1>', { status: 413 })],
  ])('%s', async ([, answer]) => {
    const { device, wire, hireMany, applied } = await batchScene();
    const entries = await hireMany(12);
    const { drain } = device.connect(async (url, init) => (isBatch(url, init) ? answer() : wire(url, init)));
    for (let tries = 0; tries < 30 && (await drain()).kind !== 'empty'; tries++);
    expect(await device.entries()).toEqual([]);
    expect(await applied()).toEqual(idsOf(entries));
  });
});

test('a backlog gets through 50 kbit/s that is cut every 1 to 2 seconds', async () => {
  const { device, wire, hireMany, applied } = await batchScene();
  const entries = await hireMany(150);
  const random = seededRandom(4);
  let bytesLeft = 0;
  const { drain, client } = device.connect((url, init) =>
    (bytesLeft -= Buffer.byteLength(init.body) + 600) < 0 ? lost() : wire(url, init),
  );
  for (let cuts = 0; cuts < 30; cuts++, await drain()) {
    bytesLeft = ((1 + random()) * 50_000) / 8;
    client.reachability.answered();
  }
  expect(await applied()).toEqual(idsOf(entries));
});

describe('a refusal in the middle of a batch', () => {
  test('costs no request if nothing depends on it', async () => {
    const { device, queue, hire, drainOver } = await batchScene();
    await queue(hire('admin'), hire('kim'), hire('kim'), hire('lee'));
    expect((await drainOver()).sizes).toEqual([4]);
    expect(await standingOf(device)).toEqual(['refused', 'refused']);
  });

  test.for([
    ['at once', []],
    ['after its answer was lost', [deaf]],
  ])('keeps back what needs its record, which can be undone %s', async ([, earlier]) => {
    const { device, wire, queue, hire, drainOver, undoable, applied } = await batchScene();
    const north = departments.create({ name: 'North', code: '' });
    const [, , lee] = await queue(north, hire('kim', { deptId: north.recordId }), hire('lee'));
    for (const faulty of earlier) await drainOver(faulty(wire));
    await drainOver();
    expect(await standingOf(device)).toEqual(['refused', 'waits for North']);
    expect(await undoable()).toEqual([true, true]);
    expect(await applied()).toEqual([lee.recordId]);
  });

  test('does not let later changes overtake the rest of an edit that a colleague has partly made', async () => {
    const { admin, device, queue, newDepartment, drainOver } = await batchScene();
    const params = { id: await newDepartment('North') };
    const north = await admin.must(departmentApi.form, { params });
    await queue(
      departments.edit(north, { code: 'free', status: 0 }),
      departments.create({ name: 'Takes its code', code: north.code }),
    );
    await admin.must(departmentApi.update, { params, body: { status: 0 } });
    expect((await drainOver()).sizes).toEqual([2, 2]);
    expect(await device.entries()).toEqual([]);
  });
});

describe('a change that the server did not try', () => {
  const busyAfterOne = (wire) => stoppingEarly(wire, { after: 1, isBusy: true });

  test('can be undone again', async () => {
    const { device, wire, hireMany, drainOver, undoable } = await batchScene();
    const [, , last] = await hireMany(3);
    await drainOver(busyAfterOne(wire));
    expect(await undoable()).toEqual([true, true]);
    expect(await device.outbox.discard(last)).toBe(true);
  });

  test('cannot, if an earlier request that held it got no answer', async () => {
    const { wire, hireMany, queue, hire, drainOver, undoable } = await batchScene();
    await hireMany(3);
    await drainOver(deaf(wire));
    await queue(hire('kim'));
    await drainOver(busyAfterOne(wire));
    expect(await undoable()).toEqual([false, false, true]);
  });

  test('cannot, if another tab has sent it meanwhile', async () => {
    const { device, hireMany, undoable } = await batchScene();
    await hireMany(2);
    const claimBy = ({ outbox }) => outbox.claim(device.owner, { bytes: 10_000, isOffline: false });
    const frozen = await claimBy(device);
    await claimBy(device.connect());
    await device.outbox.settle(device.owner, frozen, ['untried', 'untried']);
    expect(await undoable()).toEqual([false, false]);
  });
});

test('a token that lapses in the middle of a batch is renewed, and the rest goes on', async () => {
  const { server, hireMany, drainOver, applied } = await batchScene();
  const entries = await hireMany(3);
  const inject = server.app.inject.bind(server.app);
  let changes = 0;
  vi.spyOn(server.app, 'inject').mockImplementation((options) => {
    if (options.url.endsWith('/user') && ++changes === 2) server.clock.advance(16 * 60_000);
    return inject(options);
  });
  expect(await drainOver()).toMatchObject({ kind: 'empty' });
  expect(await applied()).toEqual(idsOf(entries));
});

describe('a tab’s copy of the queue', () => {
  test('follows another tab’s steps without reading the whole queue again', async () => {
    const { device, wire, hireMany, queue, hire } = await batchScene();
    const [first] = await hireMany(400);
    const other = device.connect(stoppingEarly(wire, { after: 5, isBusy: true }));
    await other.outbox.discard(first);
    await other.drain();
    const before = await device.entries();
    await other.outbox.list(device.owner);

    const reads = ['get', 'getAll', 'openCursor'].map((name) => vi.spyOn(IDBObjectStore.prototype, name));
    onTestFinished(() => void vi.restoreAllMocks());
    await queue(hire('kim'));
    await other.outbox.discard(before[7]);
    const after = await device.entries();

    // The files beside the queue have keys that are texts.
    const ofQueue = ([key]) => typeof key?.lower !== 'string';
    const [single, ...whole] = reads.map(({ mock }) => mock.calls.filter(ofQueue).length);
    expect(whole).toEqual([0, 0]);
    expect(single).toBeLessThan(20);
    expect(after[0]).toBe(before[0]);
    expect(after).toEqual((await device.connect().outbox.list(device.owner)).entries);
    expect(after.at(-1).label).toBe('kim');
  });

  test('is read afresh after a wipe, and after more steps than the journal keeps', async () => {
    const { device, hire, hireMany } = await batchScene();
    await hireMany(1);
    await device.entries();
    const { outbox } = device.connect();
    await device.storedReads.wipe();
    await outbox.add(device.owner, [hire('kim')]);
    expect(await device.entries()).toHaveLength(2);
    await outbox.add(device.owner, Array(600).fill(hire('lee')));
    expect(await device.entries()).toHaveLength(602);
  });

  test('never sends what a tab of release 2.0.0 has undone', async () => {
    const { device, hireMany, applied } = await batchScene();
    const [undone, ...rest] = await hireMany(3);
    await device.entries();
    await device.database.transact(
      ['outbox'],
      'readwrite',
      (store) => void store('outbox').delete(undone.position),
    );
    while ((await device.drain()).kind !== 'empty');
    expect(await applied()).toEqual(idsOf(rest));
  });
});
