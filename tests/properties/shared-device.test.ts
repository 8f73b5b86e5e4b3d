import { v7 as uuid } from 'uuid';
import { afterEach, expect, test, vi } from 'vitest';
import { deviceApi } from '#contract/devices';
import { parcelApi } from '#contract/parcels';
import { userApi } from '#contract/users';
import { awaitsAnswer } from '@/offline/entry';
import { fileStoreOf } from '@/offline/files/file-store';
import { createOutbox } from '@/offline/outbox';
import { NeedsEarlierPin } from '@/offline/shared/enrol';
import { moveWork } from '@/offline/shared/move-work';
import { deliverParcels, packParcels, unpackParcels } from '@/offline/shared/parcel-file';
import { findPerson } from '@/offline/shared/people';
import { pinProblem } from '@/offline/shared/pin';
import { downloadFile, photoOf, picturedReports } from '../support/attachments';
import { lost } from '../support/device-link';
import { designType } from '../support/record-types';
import { scene } from '../support/server-scene';
import { openSharedDevice, usualPin } from '../support/shared-device';

afterEach(() => vi.useRealTimers());

async function depot() {
  const stage = await scene();
  const { server, admin } = stage;
  const type = await designType(admin, picturedReports);
  const perms = ['query', 'add', 'edit'].map(type.permission);
  const [ana, bo] = [
    await server.addUser({ username: 'ana', perms }),
    await server.addUser({ username: 'bo', perms }),
  ];
  const tablet = await openSharedDevice(() => server);
  const change = (action, recordId, rest) => ({
    resource: type.resource,
    recordId,
    action,
    context: {},
    label: 'Pole',
    needs: [],
    language: 'en',
    ...rest,
  });
  return {
    ...stage,
    type,
    tablet,
    ana,
    bo,
    create: (title, values = {}, id = uuid()) =>
      change('create', id, { method: 'POST', path: '/records/faults', body: { id, title, ...values } }),
    update: ({ recordId }, base, values) =>
      change('update', recordId, {
        method: 'PUT',
        path: `/records/faults/${recordId}`,
        body: { ...values, base },
      }),
    /** The writes that the log has, oldest first. */
    written: async () =>
      (
        await server.db
          .selectFrom('auditLog')
          .select(['username', 'recordName'])
          .where('resource', '=', type.resource)
          .where('reason', 'is', null)
          .orderBy('id')
          .execute()
      ).map(({ username, recordName }) => `${username}: ${JSON.parse(recordName).en}`),
    /** Enrols someone, who queues these and locks. */
    leave: async (account, ...changes) => {
      const shift = await tablet.enrol(account);
      await shift.queue(...changes);
      shift.lock();
    },
    setStatus: (id, status) => admin.must(userApi.update, { params: { id }, body: { status } }),
  };
}

const isParcels = (url) => url.endsWith('/parcels');
const losingReply = (wire) => (url, init) => (isParcels(url) ? wire(url, init).then(lost) : wire(url, init));

test('the lock screen carries in everyone’s changes and files, and their authors find them confirmed', async () => {
  const { tablet, admin, ana, bo, create, update, leave, written } = await depot();
  const photo = photoOf(50_000);
  const shift = await tablet.enrol(ana);
  await shift.files.add(ana.id, photo.picked);
  const pole = create('Pole', { photos: [photo.id] });
  await shift.queue(pole, update(pole, { title: 'Pole' }, { title: 'Pole 12' }));
  shift.lock();
  await leave(bo, create('Mast'));
  expect(await tablet.counts()).toEqual({ ana: [3, 0], bo: [1, 0] });

  await tablet.carry(losingReply(tablet.wire));
  await tablet.carry();
  expect(await tablet.counts()).toEqual({ ana: [0, 0], bo: [0, 0] });
  expect(await written()).toEqual(['ana: Pole', 'ana: Pole 12', 'bo: Mast']);
  expect((await downloadFile(admin, photo.id)).equals(photo.content)).toBe(true);
  const [device] = (await admin.must(deviceApi.page)).list;
  expect(device).toMatchObject({ name: 'Tablet 7', unsent: 0, parked: 0 });

  const back = await tablet.unlock(ana.id, { link: lost });
  expect(await back.outbox.list(ana.id)).toMatchObject({ entries: [], files: [], confirmed: { length: 2 } });
});

test('nobody carries for someone who is unlocked, and what they undo is not sent', async () => {
  const { tablet, ana, create, written } = await depot();
  const shift = await tablet.enrol(ana);
  const [, second] = await shift.queue(create('One'), create('Two'), create('Three'));
  await tablet.carry();
  expect(await written()).toEqual([]);
  await shift.outbox.discard(second);
  shift.lock();
  await tablet.carry();
  expect(await written()).toEqual(['ana: One', 'ana: Three']);
});

test('with no signal, a carrier leaves a change as one that can be undone; after a lost reply it cannot be', async () => {
  const { tablet, ana, create, leave, written } = await depot();
  await leave(ana, create('Pole'));
  await expect(tablet.carry(lost)).rejects.toThrow('Failed to fetch');
  let shift = await tablet.unlock(ana.id);
  expect((await shift.entries()).map(awaitsAnswer)).toEqual([false]);
  shift.lock();

  await tablet.carry(losingReply(tablet.wire));
  shift = await tablet.unlock(ana.id);
  expect(await shift.outbox.discard((await shift.entries())[0])).toBe(false);
  await shift.send();
  expect([await shift.entries(), await written()]).toEqual([[], ['ana: Pole']]);
});

test('a refusal holds back only what builds on it, and its reason waits for its author, whose fix is carried too', async () => {
  const { tablet, ana, create, update, written } = await depot();
  const photo = photoOf();
  let shift = await tablet.enrol(ana);
  await shift.files.add(ana.id, photo.picked);
  const pole = create('', { photos: [photo.id] });
  await shift.queue(pole, update(pole, { notes: '' }, { notes: 'Leaning' }), create('Mast'));
  shift.lock();
  await tablet.carry(losingReply(tablet.wire));
  await tablet.carry();
  expect([await tablet.counts(), await written()]).toEqual([{ ana: [0, 3] }, ['ana: Mast']]);

  // The edit is folded into the refused add, and the two are tried as one.
  (await tablet.unlock(ana.id, { link: lost })).lock();
  await tablet.carry();
  shift = await tablet.unlock(ana.id, { link: lost });
  const [parked] = await shift.entries();
  expect(parked.parked).toMatchObject({ kind: 'refused', fields: { title: expect.any(String) } });
  await shift.outbox.add(ana.id, [{ ...pole, body: { ...parked.body, title: 'Pole' } }], parked);
  shift.lock();
  await tablet.carry();
  expect([await tablet.counts(), await written()]).toEqual([{ ana: [0, 0] }, ['ana: Mast', 'ana: Pole']]);
});

test('the work of someone who is disabled stays, their PIN stops opening it, and it goes once they sign in again', async () => {
  const { tablet, ana, bo, create, leave, written, setStatus } = await depot();
  await leave(ana, create('Pole'), create('Pipe'));
  await leave(bo, create('Mast'));
  await setStatus(ana.id, 0);
  await tablet.carry();
  expect([await tablet.counts(), await written()]).toEqual([{ ana: [0, 2], bo: [0, 0] }, ['bo: Mast']]);
  expect(await tablet.unlock(ana.id)).toBeUndefined();

  await setStatus(ana.id, 1);
  (await tablet.enrol(ana, { pin: '904471' })).lock();
  await tablet.carry();
  expect(await written()).toEqual(['bo: Mast', 'ana: Pole', 'ana: Pipe']);
});

test('someone who is removed leaves the device, unless they have work there', async () => {
  const { tablet, admin, ana, bo, create, leave } = await depot();
  await leave(ana, create('Pole'));
  await leave(bo);
  const [{ id }] = (await admin.must(deviceApi.page)).list;
  for (const { id: userId } of [ana, bo])
    await admin.must(deviceApi.removePerson, { params: { id, userId } });
  await tablet.carry();
  expect(await tablet.counts()).toEqual({ ana: [0, 1] });
});

test('a carrier who marks a change as done, or copies one that is then undone, changes nothing', async () => {
  const { tablet, server, ana, create, leave, written } = await depot();
  await leave(ana, create('Pole'));
  const { keyId, sealed } = await tablet.database.transact(
    ['labels', 'sealed'],
    'readwrite',
    async (store) => {
      const [label] = await store('labels').getAll();
      const [text] = await store('sealed').getAll();
      await store('labels').put({ ...label, state: 'done', note: text });
      return { keyId: label.keyId, sealed: text };
    },
  );

  const shift = await tablet.unlock(ana.id);
  expect(await shift.outbox.discard((await shift.entries())[0])).toBe(true);
  await shift.makeContact();
  const { data } = await server.call(parcelApi.deliver, { body: { parcels: [{ keyId, sealed }] } });
  expect([data[0].verdict, await written()]).toEqual(['needs-author', []]);
});

test('a file of parcels is delivered from elsewhere, twice over, and the tablet then sends nothing again', async () => {
  const { tablet, admin, ana, bo, create, leave, written } = await depot();
  const photo = photoOf(40_000);
  const shift = await tablet.enrol(ana);
  await shift.files.add(ana.id, photo.picked);
  await shift.queue(create('Pole', { photos: [photo.id] }));
  shift.lock();
  await leave(bo, create(''), create('Mast'));

  const [file] = await packParcels(tablet.locked.device, 'Tablet 7');
  expect(await file.text()).not.toMatch(/Pole|Mast|faults/);
  expect(await unpackParcels(new File([(await file.text()).slice(0, -9)], 'cut.json'))).toBeUndefined();
  for (let times = 0; times < 2; times++)
    expect(await deliverParcels(tablet.locked.client, await unpackParcels(file))).toEqual({
      done: 3,
      needsAuthor: 1,
    });
  expect((await downloadFile(admin, photo.id)).equals(photo.content)).toBe(true);

  const back = await tablet.unlock(ana.id);
  expect((await back.entries()).map(awaitsAnswer)).toEqual([true]);
  await back.send();
  await tablet.carry();
  expect(await written()).toEqual(['ana: Pole', 'bo: Mast']);
  expect(await tablet.counts()).toEqual({ ana: [0, 0], bo: [0, 1] });
});

test('wrong PINs bring a growing wait, and after ten only the password opens the work', async () => {
  const { tablet, ana, create, leave } = await depot();
  await leave(ana, create('Pole'));
  vi.useFakeTimers({ toFake: ['Date'] });
  const failures = async () => (await findPerson(tablet.database, ana.id)).failures;
  const guess = () => tablet.unlock(ana.id, { pin: '000001' });

  while ((await failures()) < 3) await guess();
  for (let wait = 5000; (await failures()) < 10; wait *= 2) {
    vi.setSystemTime(Date.now() + wait - 1);
    expect(await tablet.unlock(ana.id)).toBeUndefined();
    vi.setSystemTime(Date.now() + 1);
    await guess();
  }
  expect((await findPerson(tablet.database, ana.id)).pin).toBeUndefined();
  vi.useRealTimers();

  const shift = await tablet.enrol(ana, { pin: '904471' });
  expect(await shift.entries()).toMatchObject([{ body: { title: 'Pole' } }]);
});

test('a server that has lost a person’s data key gets it back from their earlier PIN', async () => {
  const { tablet, server, ana, create, leave, written } = await depot();
  await leave(ana, create('Pole'));
  for (const table of ['sealingKeys', 'devicePeople', 'devices']) await server.db.deleteFrom(table).execute();

  await expect(tablet.enrol(ana, { pin: '904471' })).rejects.toBeInstanceOf(NeedsEarlierPin);
  (await tablet.enrol(ana, { pin: '904471', earlier: { pin: usualPin } })).lock();
  // The server's copy is now the right one.
  (await tablet.enrol(ana, { pin: '771930' })).lock();
  await tablet.carry();
  expect(await written()).toEqual(['ana: Pole']);
});

test('work from before the device was shared moves in with its author, and out again', async () => {
  const { tablet, admin, ana, bo, create, written } = await depot();
  const before = createOutbox(tablet.plain, () => {});
  const photo = photoOf();
  await fileStoreOf(before).add(ana.id, photo.picked);
  await before.add(ana.id, [create('Pole', { photos: [photo.id] })]);
  await before.add(bo.id, [create('Mast')]);
  const draftKey = `draft:${ana.id}:1`;
  const draftIn = (database) =>
    database.transact(['keyval'], 'readonly', (store) => store('keyval').get(draftKey));
  await tablet.plain.transact(['keyval'], 'readwrite', (store) => store('keyval').put('Half', draftKey));

  let shift = await tablet.enrol(ana);
  expect(await before.list(ana.id)).toMatchObject({
    entries: [],
    files: [],
    others: [{ owner: bo.id, count: 1 }],
  });
  expect([await draftIn(tablet.plain), await draftIn(shift.database)]).toEqual([undefined, 'Half']);

  await moveWork(ana.id, shift.database, tablet.plain);
  expect(await before.list(ana.id)).toMatchObject({ entries: { length: 1 }, files: { length: 1 } });
  expect([await draftIn(tablet.plain), await tablet.counts()]).toEqual(['Half', { ana: [0, 0] }]);
  shift.lock();

  shift = await tablet.enrol(ana);
  shift.lock();
  await tablet.carry();
  expect(await written()).toEqual(['ana: Pole']);
  expect((await downloadFile(admin, photo.id)).equals(photo.content)).toBe(true);
});

test.each([
  ['58392', 'length'],
  ...'000000 123456 987654 890123 246802 121212 123123 112233 123321 111112 123450 147258 5201314 400217'
    .split(' ')
    .map((pin) => [pin, 'obvious']),
  ...'583920 904471 19283746'.split(' ').map((pin) => [pin, undefined]),
])('the PIN %s: %s', (pin, problem) => expect(pinProblem(pin, 'e400217')).toBe(problem));
