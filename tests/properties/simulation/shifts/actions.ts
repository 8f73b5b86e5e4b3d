// What each kind of step does to the world.
import { v7 as uuid } from 'uuid';
import { expect } from 'vitest';
import { parcelApi } from '#contract/parcels';
import { userApi } from '#contract/users';
import { checkHistory } from '@/offline/history/check';
import { answerOffer, lostRecords } from '@/offline/history/offer';
import { keysOf } from '@/offline/outbox/entry';
import { deliverParcels, packParcels, unpackParcels } from '@/offline/shared/parcel-file';
import { photoOf } from '../../../support/attachments';
import { backUp } from '../../../support/backups';
import { changesTo } from '../../../support/device/record-changes';
import { sessionOf } from '../../../support/server-scene';
import { among } from '../script';

/** The steps of the person who is unlocked. */
export function actionsOfShift({ shift, person, type, ledger, photos, over, count, newText }) {
  const { create, update, comment } = changesTo(type);

  async function make(change, text) {
    const [{ key }] = await shift.queue(change);
    ledger.note({ key, author: person.id, recordId: change.recordId, text });
  }

  async function report({ photoBytes }, title?: string) {
    const text = newText();
    const photo = photoBytes > 0 && photoOf(photoBytes, 20);
    const change = create(title ?? text, { photos: photo ? [photo.id] : [] });
    const { recordId } = change;
    if (photo) await shift.files.add(person.id, photo.picked);
    if (photo) photos.push({ ...photo, recordId });
    person.records.push({ recordId, notes: '' });
    await make(change, text);
  }

  async function drop(entry) {
    const before = await shift.entries();
    if (!entry || !(await shift.outbox.discard(entry))) return;
    const left = new Set((await shift.entries()).map(({ key }) => key));
    ledger.noteDropped(before.filter(({ key }) => !left.has(key)).flatMap(keysOf));
    const record = person.records.find(({ recordId }) => recordId === entry.recordId);
    if (entry.action === 'create') person.records = person.records.filter((one) => one !== record);
    // Their next edit starts from what the server has.
    else if (record && entry.body.notes === record.notes) record.notes = entry.body.base.notes;
  }

  async function answer() {
    await checkHistory({ outbox: shift.outbox, client: shift.client, owner: person.id });
    const send = await lostRecords(shift.outbox, person.id);
    if (send.length > 0) count('sent again after a restore');
    await answerOffer(shift.outbox, person.id, { send, drop: [] });
  }

  const parked = async () => (await shift.entries()).filter((one) => one.parked);

  return {
    report,
    async 'report a title that is taken'(step) {
      ledger.disturbed.add(person.id);
      await report(step, 'Taken');
    },
    async edit({ row }) {
      const [record, notes] = [among(person.records, row), newText()];
      if (!record) return;
      await make(update(record, { notes: record.notes }, { notes }), notes);
      record.notes = notes;
    },
    async comment({ row }) {
      const [record, text] = [among(person.records, row), newText()];
      if (record) await make(comment(record, text), text);
    },
    undo: async ({ entry }) => drop(among(await shift.entries(), entry)),
    'give up': async () => drop((await parked())[0]),
    async retry({ entry }) {
      const chosen = among(await parked(), entry);
      if (chosen) await shift.outbox.retry(chosen, 'en');
    },
    send: (step) => over(step.fates, shift.send),
    'answer offer': () => over([], answer),
  };
}

/** The steps that need nobody to be unlocked: those of the lock screen, of a carrier and of the office. */
export function actionsOfAnyone(world) {
  const { server, tablet, type, people, ledger, link, over, lock, unlock, count } = world;
  const copies = [];
  let restore;

  const setStatus = ({ id }, status) =>
    world.office.must(userApi.update, { params: { id }, body: { status } });

  return {
    unlock: (step) => unlock(people[step.person]),
    lock,

    async carry(step) {
      const [carrier, before] = [world.person, await tablet.counts()];
      const made = await over(step.fates, () =>
        world.shift ? world.shift.makeContact() : world.carryLocked(),
      );
      if (!made) return;
      if (carrier) ledger.noteVoided(carrier.id);
      if (made.carried?.progressed) count(carrier ? 'carried by a colleague' : 'carried by the lock screen');
      if (made.carried?.kind !== 'empty') return;
      const after = await tablet.counts();
      for (const { id, username } of people.filter((one) => one !== carrier && before[one.username])) {
        expect(after[username][0], 'a sound link leaves nothing unsent').toBe(0);
        if (!ledger.disturbed.has(id))
          expect(after[username][1], 'work waits for its author for no reason').toBe(0);
      }
    },

    async 'deliver a file'(step) {
      lock();
      for (const file of await packParcels(tablet.locked.device, 'Tablet')) {
        const items = await unpackParcels(file);
        await over(step.fates, () => deliverParcels(tablet.clientOn(link), items));
        count('a file delivered');
      }
    },

    async 'copy parcels'() {
      ledger.noteCopies();
      copies.length = 0;
      await tablet.database.transact(['labels', 'sealed'], 'readonly', async (store) => {
        for (const { userId, id, keyId } of (await store('labels').getAll()).toSorted(
          (a, b) => a.number - b.number,
        ))
          for (const sealed of await store('sealed').getAll(
            IDBKeyRange.bound([userId, id], [userId, id, []]),
          ))
            copies.push({ userId, keyId, sealed });
      });
    },

    async misdeliver({ picks, how }) {
      if (copies.length === 0) return;
      for (const at of picks) {
        const { userId, keyId, sealed } = among(copies, at);
        const other = copies.find((one) => one.keyId !== keyId)?.keyId ?? uuid();
        const flipped = sealed.slice(0, 20) + (sealed[20] === 'A' ? 'B' : 'A') + sealed.slice(21);
        const parcel = {
          keyId: how === 'moved' ? other : keyId,
          sealed: how === 'altered' ? flipped : sealed,
        };
        const { data } = await server.call(parcelApi.deliver, { body: { parcels: [parcel] } });
        if (how !== 'as is') expect(data).toEqual([{ verdict: 'needs-author' }]);
        // An undone change that a copy brings in can put later ones in conflict.
        else ledger.disturbed.add(userId);
      }
      count(`a parcel delivered ${how}`);
    },

    async 'edit at the office'({ row }) {
      const records = people.flatMap((one) =>
        one.records.map(({ recordId }) => ({ recordId, author: one.id })),
      );
      const record = world.person?.records.length
        ? { ...among(world.person.records, row), author: world.person.id }
        : among(records, row);
      if (!record) return;
      const { status } = await world.office.call(type.api.update, {
        params: { id: record.recordId },
        body: { notes: world.newText() },
      });
      if (status === 200) ledger.disturbed.add(record.author);
    },
    async disable(step) {
      ledger.disturbed.add(people[step.person].id);
      await setStatus(people[step.person], 0);
    },
    async enable() {
      for (const one of people) await setStatus(one, 1);
    },
    async 'back up'() {
      restore = await backUp(server);
    },
    async 'go back'() {
      if (!restore) return;
      await restore();
      world.office = await sessionOf(server);
      ledger.noteRestore();
      for (const { id } of people) ledger.disturbed.add(id);
    },
  };
}
