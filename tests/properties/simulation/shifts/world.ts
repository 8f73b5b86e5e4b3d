import { v7 as uuid } from 'uuid';
import { expect } from 'vitest';
import { accountApi } from '#contract/account';
import { parcelApi } from '#contract/parcels';
import { userApi } from '#contract/users';
import { SessionEnded, Unreachable } from '@/api/errors';
import { keysOf } from '@/offline/entry';
import { checkHistory } from '@/offline/history/check';
import { answerOffer, lostRecords } from '@/offline/history/offer';
import { deliverParcels, packParcels, unpackParcels } from '@/offline/shared/parcel-file';
import { downloadFile, photoOf, picturedReports } from '../../../support/attachments';
import { backUp } from '../../../support/backups';
import { lost } from '../../../support/device-link';
import { designType } from '../../../support/record-types';
import type { TestServer } from '../../../support/server';
import { sessionOf } from '../../../support/server-scene';
import { openSharedDevice } from '../../../support/shared-device';
import { among } from '../script';
import { createLedger } from './ledger';
import { headcount } from './steps';

/** Several people on one tablet, a carrier who is not to be trusted, and an office. */
export async function openWorld(server: TestServer, count: (what: string) => void) {
  let office = await sessionOf(server);
  const fields = picturedReports.fields.map((field) => ({
    ...field,
    ...(field.id === 'title' && { unique: true }),
  }));
  const type = await designType(office, { ...picturedReports, fields });
  await office.must(type.api.create, { body: { title: 'Taken' } });
  const people = [];
  for (let at = 0; at < headcount; at++) {
    const account = await server.addUser({
      username: `person${at}`,
      perms: ['query', 'add', 'edit'].map(type.permission),
    });
    people.push({ ...account, records: [] });
  }
  const tablet = await openSharedDevice(() => server);
  const ledger = createLedger(server, type.resource);
  const photos = [];
  const copies = [];
  let [texts, restore, shift, person] = [0, undefined, undefined, undefined];

  let fates = [];
  let endPage = () => {};
  async function link(url, init) {
    const fate = fates.shift();
    if (fate === 'request lost') return lost();
    const [reply] = await Promise.all([tablet.wire(url, init), fate === 'doubled' && tablet.wire(url, init)]);
    if (fate === 'page ended') return new Promise(() => endPage());
    return fate === 'reply lost' ? lost() : reply;
  }

  /** Runs what uses the network, until it is done, fails for the link or its session, or its page is ended. */
  async function over(drawn, work) {
    fates = [...drawn];
    const ended = new Promise((resolve) => (endPage = () => resolve(lock())));
    const result = await Promise.race([work(), ended]).catch((error) => {
      if (!(error instanceof Unreachable) && !(error instanceof SessionEnded)) throw error;
    });
    fates = [];
    return result;
  }

  let screen = new AbortController();
  function lock() {
    shift?.lock();
    screen.abort();
    screen = new AbortController();
    shift = person = undefined;
  }

  const isEnabled = async ({ id }) => (await office.must(userApi.form, { params: { id } })).status === 1;
  const setStatus = ({ id }, status) => office.must(userApi.update, { params: { id }, body: { status } });

  async function noteFolds() {
    const { entries = [], confirmed = [] } = (await shift?.outbox.list(person.id)) ?? {};
    ledger.noteFolds([...entries, ...confirmed]);
    if (entries.some(({ parked }) => parked)) count('a reason waits for its author');
  }

  /** By PIN. With `isOnline`, someone whose session has ended finds that out, and uses their password. */
  async function unlock(next, isOnline = false) {
    lock();
    shift = await tablet.unlock(next.id, { link });
    if (isOnline && !(await shift?.client.call(accountApi.me).catch(() => undefined))) lock();
    if (!shift && (await isEnabled(next))) {
      if (next.records.length > 0) count('a password opens earlier work');
      shift = await tablet.enrol(next, { link });
    }
    person = shift && next;
  }

  async function make(record, text, parts) {
    const path = `/records/faults/${record.id}`;
    const change = {
      resource: type.resource,
      recordId: record.id,
      context: {},
      label: '',
      needs: [],
      language: 'en',
    };
    const [{ key }] = await shift.queue({ ...change, action: 'update', ...parts(path) });
    ledger.note({ key, author: person.id, recordId: record.id, text });
  }

  async function report({ photoBytes }, title?: string) {
    const [record, text] = [{ id: uuid(), notes: '' }, `text ${++texts}`];
    const photo = photoBytes > 0 && photoOf(photoBytes, 20);
    if (photo) await shift.files.add(person.id, photo.picked);
    if (photo) photos.push({ ...photo, recordId: record.id });
    person.records.push(record);
    const body = { id: record.id, title: title ?? text, photos: photo ? [photo.id] : [] };
    await make(record, text, () => ({ action: 'create', method: 'POST', path: '/records/faults', body }));
  }

  async function drop(entry) {
    const before = await shift.entries();
    if (!entry || !(await shift.outbox.discard(entry))) return;
    const left = new Set((await shift.entries()).map(({ key }) => key));
    ledger.noteDropped(before.filter(({ key }) => !left.has(key)).flatMap(keysOf));
    if (entry.action === 'create') person.records = person.records.filter(({ id }) => id !== entry.recordId);
    // Their next edit starts from what the server has.
    const record = person.records.find(({ id }) => id === entry.recordId);
    if (record && entry.body.notes === record.notes) record.notes = entry.body.base.notes;
  }

  async function answer() {
    await checkHistory({ outbox: shift.outbox, client: shift.client, owner: person.id });
    const send = await lostRecords(shift.outbox, person.id);
    if (send.length > 0) count('sent again after a restore');
    await answerOffer(shift.outbox, person.id, { send, drop: [] });
  }

  const whenUnlocked = {
    report,
    async 'report a title that is taken'(step) {
      ledger.disturbed.add(person.id);
      await report(step, 'Taken');
    },
    async edit({ row }) {
      const [record, notes] = [among(person.records, row), `text ${++texts}`];
      if (!record) return;
      await make(record, notes, (path) => ({
        method: 'PUT',
        path,
        body: { notes, base: { notes: record.notes } },
      }));
      record.notes = notes;
    },
    async comment({ row }) {
      const [record, text] = [among(person.records, row), `text ${++texts}`];
      if (record)
        await make(record, text, (path) => ({
          method: 'POST',
          path: `${path}/comments`,
          body: { id: uuid(), text },
          sets: {},
        }));
    },
    undo: async ({ entry }) => drop(among(await shift.entries(), entry)),
    async retry({ entry }) {
      const parked = among(
        (await shift.entries()).filter((one) => one.parked),
        entry,
      );
      if (parked) await shift.outbox.retry(parked, 'en');
    },
    send: (step) => over(step.fates, shift.send),
    'answer offer': () => over([], answer),
  };

  const anyTime = {
    unlock: (step) => unlock(people[step.person]),
    lock,

    async carry(step) {
      const [carrier, before] = [person, await tablet.counts()];
      const made = await over(step.fates, () =>
        shift ? shift.makeContact() : tablet.carry(link, screen.signal),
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
      const records = people.flatMap((one) => one.records.map(({ id }) => ({ id, author: one.id })));
      const record = person?.records.length
        ? { ...among(person.records, row), author: person.id }
        : among(records, row);
      if (!record) return;
      const { status } = await office.call(type.api.update, {
        params: { id: record.id },
        body: { notes: `office ${++texts}` },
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
      office = await sessionOf(server);
      ledger.noteRestore();
      for (const { id } of people) ledger.disturbed.add(id);
    },
  };

  async function take(step) {
    await (step.kind in anyTime ? anyTime[step.kind](step) : shift && whenUnlocked[step.kind](step));
    await noteFolds();
    await ledger.expectSound();
  }

  return {
    take,
    close: lock,

    /** Everyone comes back with a signal, sends again what was lost, and gives up what is refused. */
    async settle() {
      await take({ kind: 'lock' });
      await take({ kind: 'carry', fates: [] });
      await take({ kind: 'enable' });
      for (const one of people) {
        await unlock(one, true);
        await noteFolds();
        for (let round = 0; round === 0 || (await shift.entries()).length > 0; round++) {
          expect(round, 'an outbox never empties').toBeLessThan(30);
          await take({ kind: 'answer offer' });
          await take({ kind: 'send', fates: [] });
          await drop((await shift.entries()).find((entry) => entry.parked));
        }
        await take({ kind: 'send', fates: [] });
      }
      await ledger.expectNothingLost();

      const { list } = await office.must(type.api.page, { query: { pageSize: 200 } });
      for (const { id, content, recordId } of photos) {
        // A copy can bring in a report whose author has undone it, and so has let go of its photo.
        const isMeant = people.some(({ records }) => records.some((record) => record.id === recordId));
        if (!isMeant || !list.some((row) => row.id === recordId)) continue;
        expect((await downloadFile(office, id)).equals(content), 'a photo has changed').toBe(true);
        if (content.length > 20_000) count('a photo in several parcels');
      }
    },
  };
}
