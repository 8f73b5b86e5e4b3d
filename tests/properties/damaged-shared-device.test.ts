import { expect, test } from 'vitest';
import { checkHistory } from '@/offline/history/check';
import { isDamage } from '@/offline/lists/chunk';
import { logIn, logStores } from '@/offline/lists/log';
import { awaitsAnswer } from '@/offline/outbox/entry';
import { downloadFile, photoOf } from '../support/attachments';
import { depot } from '../support/device/depot';

/** Flips a bit in each of the values, or of the names, that lie in an object store under a number or a kind of key. */
const damage = ({ database }, name, start, part = 'values') =>
  database.transact([part], 'readwrite', async (store) => {
    const places = (await store(part).getAllKeys()).filter(
      ([, of, key]) =>
        of === name && (typeof start === 'number' ? key === start : `${key}`.startsWith(start)),
    );
    expect(places).not.toEqual([]);
    for (const place of places) {
      const bytes = await store(part).get(place);
      bytes[15] ^= 1;
      await store(part).put(bytes, place);
    }
  });

test('a damaged change and a damaged photo are read from their parcels, and go in their turn by either way', async () => {
  const { tablet, admin, ana, create, update, written } = await depot();
  const [photo, shift] = [photoOf(40_000), await tablet.enrol(ana)];
  await shift.files.add(ana.id, photo.picked);
  const pole = create('Pole', { photos: [photo.id] });
  const queued = await shift.queue(
    create('Undone'),
    pole,
    update(pole, { title: 'Pole' }, { title: 'Pole 12' }),
  );
  shift.lock();
  await damage(tablet, 'outbox', queued[1].position);
  await damage(tablet, 'outbox', 'bytes:');

  const back = await tablet.unlock(ana.id);
  expect(await back.entries()).toMatchObject(queued.map(({ key, body }) => ({ key, body })));
  expect(Buffer.from((await back.files.read(photo.id, 'content')).bytes).equals(photo.content)).toBe(true);
  await damage(tablet, 'outbox', 'file:');
  await back.queue(create('Mast'));
  await back.outbox.discard(queued[0]);
  back.lock();
  await tablet.carry();
  expect(await written()).toEqual(['ana: Pole', 'ana: Pole 12', 'ana: Mast']);
  expect((await downloadFile(admin, photo.id)).equals(photo.content)).toBe(true);

  const again = await tablet.unlock(ana.id);
  const [{ position }] = await again.queue(create('Gate'));
  await damage(tablet, 'outbox', position);
  await again.send();
  expect([await again.entries(), (await written()).at(-1)]).toEqual([[], 'ana: Gate']);
});

test('a damaged change that was refused waits for its author; one with no parcel holds up no other', async () => {
  const { tablet, ana, create, leave, written } = await depot();
  await leave(ana, create('', { notes: 'Leaning' }));
  await tablet.carry();
  await damage(tablet, 'outbox', 1);
  let shift = await tablet.unlock(ana.id);
  expect(await shift.entries()).toMatchObject([{ parked: { kind: 'refused' }, body: { notes: 'Leaning' } }]);
  await shift.queue(create('Mast'));
  shift.lock();

  await damage(tablet, 'outbox', 1);
  shift = await tablet.unlock(ana.id);
  await shift.send();
  expect([await shift.entries(), await written()]).toEqual([[], ['ana: Mast']]);
  await damage(tablet, 'outbox', 'history:');
  await checkHistory(shift);
});

test('with a damaged sealing key, its owner still knows what was carried, and sends the rest', async () => {
  const { tablet, ana, create, leave, written } = await depot();
  await leave(ana, create('Pole'));
  await tablet.carry();
  await damage(tablet, 'own', '');
  const shift = await tablet.unlock(ana.id);
  await shift.queue(create('Mast'));
  expect((await shift.entries()).map(awaitsAnswer)).toEqual([true, false]);
  await shift.send();
  expect(await written()).toEqual(['ana: Pole', 'ana: Mast']);
});

test('a damaged chunk counts as damage, and a draft whose value or name is damaged hides no other', async () => {
  const { tablet, ana } = await depot();
  const shift = await tablet.enrol(ana);
  await shift.database.transact(logStores, 'readwrite', async (store) => {
    await logIn(store, 'users').putChunk(1, { ids: '{}', content: '{}' });
    for (const kind of ['value', 'name', 'whole']) await store('keyval').put(kind, `draft-${kind}:`);
  });
  shift.lock();
  await damage(tablet, 'rows', '');
  await damage(tablet, 'keyval', 'draft-value:');
  await damage(tablet, 'keyval', 'draft-name:', 'names');

  await (
    await tablet.unlock(ana.id)
  ).database.transact(logStores, 'readonly', async (store) => {
    await expect(logIn(store, 'users').part('content', {}, 1)).rejects.toSatisfy(isDamage);
    expect(await store('keyval').getAll(IDBKeyRange.bound('draft', 'draft~'))).toEqual(['whole']);
  });
});
