import { expect } from 'vitest';
import { fileStoreOf } from '@/offline/files/file-store';
import { changesIn, filesIn } from '@/offline/history/items';
import { answerOffer, lostRecords } from '@/offline/history/offer';
import { keysOf } from '@/offline/outbox/entry';
import { backUp } from '../../../support/backups';
import type { TestServer } from '../../../support/server';
import type { Sending } from '../watched-links';
import { listFields } from './design';
import type { createLedger } from './ledger';
import { readStored, type StoredRecords } from './stored';
import { plain } from './wishes';

/**
 * Takes the server back to a backup, and judges what follows. Until then the ledger of wishes is the judge. A restore
 * undoes wishes and lets people repeat them out of turn, so from there on the requests are followed, by their keys.
 */
export function createRestores(
  server: TestServer,
  ofWishes: ReturnType<typeof createLedger>,
  count: (what: string) => void,
) {
  let restore: (() => Promise<void>) | undefined;
  /** The records, from the first restore on. */
  let present: StoredRecords | undefined;
  /** The requests that have changed a record since the backup. */
  const sinceBackup = new Set<Sending>();
  /** By key: what a device had been told was saved, and the server has lost. */
  const lost = new Set<string>();
  /** What an author has chosen to send again, until the server accepts it. */
  const chosen = new Set<string>();
  const [everChosen, dismissed] = [new Set<string>(), new Set<string>()];

  const idsOf = async (query) => (await query.execute()).map(({ id }) => id);
  const receipts = async () => new Set(await idsOf(server.db.selectFrom('receipts').select('key as id')));
  const files = (arrived) =>
    idsOf(server.db.selectFrom('attachments').select('id').where('arrived', '=', arrived));
  const everArrived = new Set<string>();

  function observe(records: StoredRecords, sending: Sending) {
    const before = present;
    present = records;
    const changed = Object.keys(records).filter(
      (id) => JSON.stringify(before[id]) !== JSON.stringify(records[id]),
    );
    expect(lost.has(sending.key), 'a lost change went by itself').toBe(false);
    chosen.delete(sending.key);
    if (changed.length === 0) return false;
    expect(sending.wasApplied, 'a change was applied twice').toBeUndefined();
    sending.wasApplied = true;
    expect(changed, 'one change touches one record').toHaveLength(1);
    const [was, is] = [before[changed[0]], records[changed[0]]];
    expect(is.events.slice(0, -1), 'one change makes one entry of the timeline').toEqual(was?.events ?? []);
    for (const [field, seen] of Object.entries(sending.body.base ?? {}))
      if (!listFields.includes(field) && plain(was.values[field]) !== plain(is.values[field]))
        expect(plain(was.values[field]), `an unseen ${field} was overwritten`).toBe(plain(seen));
    ofWishes.expectSound(records);
    if (everChosen.has(sending.key)) count('applied again');
    return true;
  }

  async function answer({ device, tab }, dropped: readonly number[] = []) {
    const all = await lostRecords(device.outbox, device.owner);
    const drop = all.filter((_, at) => dropped.includes(at));
    const send = all.filter((record) => !drop.includes(record));
    for (const { key } of changesIn(send.flatMap(({ items }) => items))) {
      lost.delete(key);
      chosen.add(key);
      everChosen.add(key);
    }
    if (filesIn(send.flatMap(({ items }) => items)).length > 0) count('a file sent again');
    for (const { items } of drop) {
      for (const { key } of changesIn(items)) dismissed.add(key);
      for (const { id } of filesIn(items)) ofWishes.strayFiles.add(id);
      count('not sent again');
    }
    await answerOffer(device.outbox, device.owner, { send, drop });
    void tab.send();
  }

  return {
    answer,
    hasGoneBack: () => present !== undefined,
    hasBackup: () => restore !== undefined,

    ledger: {
      ...ofWishes,
      present: () => present ?? ofWishes.present(),
      observe(records: StoredRecords, sending: Sending) {
        if (restore) sinceBackup.add(sending);
        return present ? observe(records, sending) : ofWishes.observe(records, sending);
      },
      observeOffice(records: StoredRecords, restoredId?: string) {
        if (present) present = records;
        else ofWishes.observeOffice(records, restoredId);
      },
      expectNothingLost: (outboxes) => present ?? ofWishes.expectNothingLost(outboxes),
      expectGoodReason: (parked, change) => present ?? ofWishes.expectGoodReason(parked, change),
    },

    async backUp() {
      restore = await backUp(server);
    },

    async goBack(devices) {
      await devices.take({ kind: 'restart' });
      const [had, awaited] = [await receipts(), await files(0)];
      for (const id of await files(1)) everArrived.add(id);
      await restore();
      present = await readStored(server);
      const has = await receipts();
      const held = await Promise.all(devices.seats.map(({ device }) => device.outbox.list(device.owner)));
      // A change that was never answered is still in its outbox, and goes as any other.
      const unsent = new Set(held.flatMap(({ entries }) => entries.map(({ key }) => key)));
      for (const sending of sinceBackup) {
        if (has.has(sending.key) || !had.has(sending.key)) continue;
        sending.wasApplied = undefined;
        // A stray copy of a refused request may have been applied without its device's knowing.
        if (!unsent.has(sending.key) && !sending.wasRefused) lost.add(sending.key);
        if (everChosen.has(sending.key)) count('lost twice');
      }
      // A photo that was removed before it had gone out is on no device.
      const onDevices = new Set(
        held.flatMap((list) => list.files.flatMap(({ id, record }) => (record ? id : []))),
      );
      for (const id of awaited) if (!onDevices.has(id) && !everArrived.has(id)) ofWishes.strayFiles.add(id);
    },

    /** What was chosen stays in the outbox until it is applied, is folded into another change, or its author drops it. */
    expectChosenToGo(seats, { isAuthorsStep }) {
      const facts = seats.map(({ tab }) => tab.facts());
      const queued = new Set(facts.flatMap(({ entries }) => entries.map(({ key }) => key)));
      const folded = facts.flatMap(({ entries, confirmed }) => [
        ...entries.flatMap(keysOf),
        ...confirmed.flatMap(({ key, standsFor = [], parked }) => (parked ? [key, ...standsFor] : standsFor)),
      ]);
      for (const key of [...chosen].filter((one) => !queued.has(one))) {
        expect(isAuthorsStep || folded.includes(key), 'a chosen change has vanished').toBe(true);
        chosen.delete(key);
      }
    },

    async expectAllSettled(seats) {
      expect(
        [...lost].filter((key) => !dismissed.has(key)),
        'a lost change was never offered',
      ).toEqual([]);
      expect([...chosen], 'a chosen change never arrived').toEqual([]);
      if (!present) return;
      // Their records were not sent again.
      for (const { device } of seats.slice(0, 2)) {
        const store = fileStoreOf(device.outbox);
        await store.remove((await store.all()).flatMap(({ id, refusal }) => (refusal ? id : [])));
      }
    },
  };
}
