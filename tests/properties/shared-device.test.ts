import { afterEach, expect, test, vi } from 'vitest';
import { deviceApi } from '#contract/devices';
import { parcelApi } from '#contract/parcels';
import { fileStoreOf } from '@/offline/files/file-store';
import { checkHistory } from '@/offline/history/check';
import { answerOffer, lostRecords } from '@/offline/history/offer';
import { awaitsAnswer } from '@/offline/outbox/entry';
import { createOutbox } from '@/offline/outbox/outbox';
import { createCarrier } from '@/offline/shared/carrier';
import { NeedsEarlierPin } from '@/offline/shared/enrol';
import { moveWork } from '@/offline/shared/move-work';
import { deliverParcels, packParcels, unpackParcels } from '@/offline/shared/parcel-file';
import { findPerson } from '@/offline/shared/people';
import { pinProblem } from '@/offline/shared/pin';
import { downloadFile, photoOf } from '../support/attachments';
import { backUp } from '../support/backups';
import { depot } from '../support/device/depot';
import { lost } from '../support/device/link';
import { usualPin } from '../support/device/shared-device';

afterEach(() => vi.useRealTimers());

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
  expect((await tablet.carry()).carried).toMatchObject({ kind: 'empty', passedOver: true });
  expect(await written()).toEqual([]);
  await shift.outbox.discard(second);
  shift.lock();
  expect((await tablet.carry()).carried).not.toHaveProperty('passedOver');
  expect(await written()).toEqual(['ana: One', 'ana: Three']);
});

test('what two tabs of one person queue and undo in turn is carried as it was left', async () => {
  const { tablet, ana, create, written } = await depot();
  const tabs = [await tablet.enrol(ana), await tablet.unlock(ana.id)];
  await tabs[0].queue(create('One'));
  const [second] = await tabs[1].queue(create('Two'));
  await tabs[0].outbox.discard(second);
  await tabs[1].queue(create('Three'));
  for (const tab of tabs) tab.lock();
  await tablet.carry();
  expect([await written(), await tablet.counts()]).toEqual([['ana: One', 'ana: Three'], { ana: [0, 0] }]);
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

test('an edit that would succeed alone does not overtake a refused one of its record', async () => {
  const { tablet, admin, type, ana, create, update, leave } = await depot();
  const pole = create('Pole');
  await leave(
    ana,
    pole,
    update(pole, { title: 'Pole' }, { title: '' }),
    update(pole, { notes: '' }, { notes: 'Leaning' }),
  );
  await tablet.carry();
  expect(await tablet.counts()).toEqual({ ana: [0, 2] });
  expect((await admin.must(type.api.page)).list).toMatchObject([{ title: 'Pole', notes: '' }]);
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

test('a carrier goes on with a file from where its author has got to', async () => {
  const { tablet, admin, ana, create } = await depot();
  const photo = photoOf(100_000);
  let pieces = 0;
  const link = (url, init) =>
    init.body instanceof FormData && ++pieces > 4 ? lost() : tablet.wire(url, init);
  const shift = await tablet.enrol(ana, { link });
  await shift.files.add(ana.id, photo.picked);
  await shift.queue(create('Pole', { photos: [photo.id] }));
  await shift.send();
  const [{ sent }] = await shift.files.all();
  shift.lock();

  let carried = 0;
  await tablet.carry((url, init) => {
    if (isParcels(url)) carried += JSON.parse(init.body).parcels.length;
    return tablet.wire(url, init);
  });
  expect(sent).toBeGreaterThan(48_000);
  expect(carried).toBe(7 - Math.floor(sent / 16_000));
  expect((await downloadFile(admin, photo.id)).equals(photo.content)).toBe(true);
});

test('a request that a proxy refuses holds up nobody else', async () => {
  const { tablet, ana, bo, create, leave, written } = await depot();
  await leave(ana, create('Pole', { notes: 'long '.repeat(1000) }));
  await leave(bo, create('Mast'));
  const client = tablet.clientOn(async (url, init) =>
    init.body.length > 5000 ? new Response('Too large', { status: 413 }) : tablet.wire(url, init),
  );
  const carry = createCarrier({ ...tablet.locked, client, onChange() {} });
  for (let tries = 0; tries < 3; tries++) expect(await carry()).toMatchObject({ kind: 'later' });
  expect(await written()).toEqual(['bo: Mast']);
});

test('a carried change that a restore takes is offered to its author, and counts as work until they decide', async () => {
  const { tablet, server, ana, create, leave, written } = await depot();
  await leave(ana, create('Pole'));
  const restore = await backUp(server);
  await tablet.carry();
  await restore();
  const shift = await tablet.enrol(ana);
  await checkHistory(shift);
  const isEmpty = async () => (await tablet.carry()).standing.isEmpty;
  expect([await tablet.counts(), await isEmpty()]).toEqual([{ ana: [0, 1] }, false]);
  // So it does in the plain database, also beside its author's encrypted one.
  await moveWork(ana.id, shift.database, tablet.plain);
  expect([await tablet.counts(), await isEmpty()]).toEqual([{ ana: [0, 0] }, false]);
  await moveWork(ana.id, tablet.plain, shift.database);

  await answerOffer(shift.outbox, ana.id, { send: await lostRecords(shift.outbox, ana.id), drop: [] });
  shift.lock();
  expect([await isEmpty(), await written()]).toEqual([true, ['ana: Pole']]);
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
