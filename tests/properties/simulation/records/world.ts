import { expect, vi } from 'vitest';
import { binApi } from '#contract/bin';
import { myTypesApi } from '#contract/my-types';
import { recordTypeApi } from '#contract/record-types';
import { formFrom } from '@/manage/collection';
import { fileStoreOf } from '@/offline/files/file-store';
import { checkHistory } from '@/offline/history/check';
import { downloadFile, photoOf } from '../../../support/attachments';
import { byId } from '../../../support/device/device';
import type { TestServer } from '../../../support/server';
import { sessionOf } from '../../../support/server-scene';
import { openDevices } from '../devices';
import { among } from '../script';
import { collectionOf, definitionWith, type TypeChange } from './design';
import { createLedger } from './ledger';
import { createRestores } from './restores';
import { readStored } from './stored';
import { createWishes, plain } from './wishes';
import { createWorker } from './worker';

/** Two people in the field, and an office that changes their type and restores from the bin while they are there. */
export async function openWorld(server: TestServer, count: (what: string) => void) {
  let office = await sessionOf(server);
  let changes = new Set<TypeChange>();
  const { key } = await office.must(recordTypeApi.create, { body: definitionWith(changes) });
  const readType = async () => collectionOf(await office.must(recordTypeApi.get, { params: { key } }));
  let latest = await readType();
  const { api, resource, actions, permission } = latest.type;

  const accounts = [];
  for (const username of ['ann', 'bo'])
    accounts.push(await server.addUser({ username, perms: actions.map(permission) }));
  const userIds = accounts.map(({ id }) => id);
  const ids = [];
  for (const title of ['one', 'two']) ids.push((await office.must(api.create, { body: { title } })).id);

  const stepNow = () => devices.stepNow();
  const people = accounts.map(() => createWishes(stepNow));
  const wishLedger = createLedger(await readStored(server), {
    people,
    userIds,
    stepNow,
    count,
    latest: () => latest.type,
  });
  const { ledger, ...restores } = createRestores(server, wishLedger, count);
  /** The type as each device knows it. */
  const known = accounts.map(() => latest);
  const photos = new Map();
  /** The changes that were turned down while their authors waited, and the parked ones that have been looked at. */
  const [turnedDown, judged] = [[], new Set<string>()];

  async function saveType(next: Set<TypeChange>) {
    const { status, msg } = await office.call(recordTypeApi.update, {
      params: { key },
      body: definitionWith(next),
    });
    // Unique cannot be turned on over duplicates.
    if (status !== 200) return expect(msg).toMatch(/cannot be unique/);
    [changes, latest] = [next, await readType()];
    ledger.observeOffice(await readStored(server));
    return devices.announce();
  }

  async function changeType(change: TypeChange) {
    const next = new Set(changes);
    if (!next.delete(change)) next.add(change);
    const holding = devices.seats.slice(0, 2).filter(({ tab }) => tab.entries().length > 0);
    await saveType(next);
    if (changes !== next || holding.length === 0) return;
    count(next.has(change) ? change : 'take back a change of the type');
    if (holding.length > 1) count('change the type under both devices');
  }

  const binned = () => ids.filter((id) => ledger.present()[id]?.values.binned);

  async function restore(id?: string) {
    if (!id) return undefined;
    const { status, msg } = await office.call(binApi.restore, { params: { id } });
    if (status !== 200) return expect(msg).toMatch(/has this code/);
    ledger.observeOffice(await readStored(server), id);
    count('restore');
    return devices.announce();
  }

  const devices = await openDevices(server, accounts, [resource], {
    signIn: async () => void (office = await sessionOf(server)),
    editorAt: (tab, number) =>
      createWorker(tab, {
        userId: userIds[number % 2],
        userIds,
        ids,
        count,
        wishes: people[number % 2],
        known: () => known[number % 2],
        onTurnedDown: (parked, change) => void turnedDown.push([parked, change]),
        async takePhoto(bytes) {
          const photo = photoOf(bytes, 20);
          photos.set(photo.id, photo);
          await fileStoreOf(devices.seats[number].device.outbox).add(userIds[number % 2], photo.picked);
          return photo.id;
        },
      }),
    async perform(step) {
      if (step.kind === 'change type') return changeType(step.change);
      if (step.kind === 'restore') return restore(among(binned(), step.row));
      if (step.kind === 'back up') return restores.backUp();
      if (step.kind === 'go back')
        return restores.goBack(devices).then(async () => void (office = await sessionOf(server)));
      if (step.kind === 'answer offer') return restores.answer(devices.seats[step.tab], step.dropped);
      await devices.seats[step.tab].editor.act(step);
      // A tab loads the uploader with its first file.
      return vi.dynamicImportSettled();
    },
    onContact: ({ device, tab }) =>
      restores.hasBackup() && checkHistory({ ...device, client: tab.client }).catch(() => undefined),
    async ensureType(number, version) {
      if (known[number % 2].version >= version) return;
      const [type] = await devices.seats[number].tab.client.call(myTypesApi.list);
      if (type.version > known[number % 2].version) known[number % 2] = collectionOf(type);
    },
    onApplied: async (sending) => ledger.observe(await readStored(server), sending),
    expectSynced(tab, number) {
      expect(known[number % 2].version, '"Synced" with an old type').toBe(latest.version);
      const gist = (id, row) => [
        id,
        [row.state, row.assigneeId, ...Object.values(formFrom(latest, row))].map(plain),
      ];
      const listed = Object.entries(ledger.present()).filter(([, { values }]) => !values.binned);
      expect(
        Object.fromEntries(tab.shown(resource).map((row) => gist(row.id, row))),
        '"Synced" with a list behind',
      ).toEqual(Object.fromEntries(listed.map(([id, { state, values }]) => gist(id, { ...values, state }))));
    },
    afterStep(outboxes, { kind }) {
      restores.expectChosenToGo(devices.seats, {
        isAuthorsStep: ['undo', 'decide', 'fix', 'edit'].includes(kind),
      });
      ledger.expectNothingLost(outboxes);
      for (const [parked, change] of turnedDown.splice(0)) ledger.expectGoodReason(parked, change);
      for (const entry of outboxes.flat()) {
        const verdict = JSON.stringify([entry.key, entry.parked]);
        if (entry.parked && !judged.has(verdict)) ledger.expectGoodReason(entry.parked, entry);
        judged.add(verdict);
      }
    },
  });

  /**
   * A row that was stored under an older version may lack a field, or have one that is archived. Its `names` are only
   * for links that the device cannot look up.
   */
  const asListed = (rows) =>
    byId(
      rows.map(({ names: _asTheyWere, ...row }) => {
        const shown = Object.entries(row).filter(
          ([id]) => !latest.type.archived.some((field) => field.id === id),
        );
        return { ...Object.fromEntries(shown), ...formFrom(latest, row) };
      }),
    );

  return {
    ...devices,
    restores,

    /** Brings back every field, and every record in the bin. */
    async bringAllBack() {
      await saveType(new Set(['add a field']));
      for (const id of binned()) await restore(id);
    },

    async expectScreensToAgree() {
      const { list } = await office.must(api.page, { query: { pageSize: 200 } });
      for (const { tab } of devices.seats) expect(asListed(tab.shown(resource))).toEqual(asListed(list));
    },

    async expectFilesToHaveArrived() {
      const held = Object.values(ledger.present()).flatMap(({ values }) => values.photos ?? []);
      for (const id of held.filter((one) => !ledger.strayFiles.has(one))) {
        const { content, thumbnail } = photos.get(id);
        expect((await downloadFile(office, id)).equals(content), 'a file has changed').toBe(true);
        expect(await downloadFile(office, id, 'thumbnail')).toEqual(thumbnail);
        count(content.length > 20_000 ? 'a file in several pieces' : 'a small file');
      }
    },
  };
}
