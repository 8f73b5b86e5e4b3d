import fc from 'fast-check';
import { v7 as uuid } from 'uuid';
import { expect, onTestFinished, test, vi } from 'vitest';
import { binApi } from '#contract/bin';
import { saving } from '@/manage/saving/changes';
import { queueAll } from '@/manage/saving/queueing';
import { combine, without } from '@/offline/outbox/chain';
import { overlay } from '@/offline/overlay';
import { assignmentChange, commentChange, stepChange } from '@/records/record-calls';
import { linkTo, lost } from '../support/device/link';
import { deviceScene, standingOf } from '../support/device/scene';
import { designType, faultReports } from '../support/record-types';

vi.mock('@/i18n/messages', () => ({ currentLanguage: () => 'en', defineMessages: () => ({}) }));

/** A device, and ways to queue changes to a fault report, each on top of what its screen shows. */
async function reporting() {
  const stage = await deviceScene();
  const { admin, device } = stage;
  const type = await designType(admin, faultReports);
  const stored = (id) => admin.must(type.api.get, { params: { id } });
  const [finish, approve, sendBack] = type.workflow.steps;

  function record(first) {
    const shown = async () =>
      overlay(first.title ? [first] : [], await device.entries()).find(({ id }) => id === first.id);
    const queue = async (make) => (await stage.queue(await make(await shown())))[0];
    const save = (values, base, typeVersion) => {
      const collection = { resource: type.resource, api: type.api, nameOf: ({ title }) => title };
      const context = base ? {} : { state: 'open', assigneeId: null };
      const change = saving(collection, { id: first.id, values, base, context });
      return { ...change, body: { ...change.body, typeVersion } };
    };
    return {
      id: first.id,
      shown,
      create: (values) => queue(() => save({ notes: '', ...values }, undefined, 1)),
      edit: (values, version = 1) =>
        queue(({ title, notes }) => save({ title, notes, ...values }, { title, notes }, version)),
      step: (step, reason) => queue((row) => stepChange(type, row, step, device.owner, reason)),
      assign: (id) => queue((row) => assignmentChange(type, row, id)),
      comment: (text) => queue((row) => commentChange(type, row, text)),
    };
  }

  return {
    ...stage,
    type,
    stored,
    steps: { finish, approve, sendBack },
    unsent: () => record({ id: uuid() }),
    existing: async () =>
      record(await stored((await admin.must(type.api.create, { body: { title: 'Leak' } })).id)),
    colleagueSets: (id, body) => admin.must(type.api.update, { params: { id }, body }),
    kindsOf: async (id) =>
      (await admin.must(type.api.timeline, { params: { id } })).entries.map(({ kind }) => kind),
  };
}

test('any run of edits, steps, assignments and comments arrives once and in order, as the row showed it', async () => {
  const { device, unsent, stored, kindsOf, steps } = await reporting();
  const acts = fc.array(fc.constantFrom('changed', 'step', 'assigned', 'comment', 'lose'), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(acts, async (run) => {
      const fault = unsent();
      await fault.create({ title: 'Leak' });
      for (const [at, act] of run.entries()) {
        const { state, assigneeId } = await fault.shown();
        if (act === 'changed') await fault.edit({ notes: `Note ${at}` });
        if (act === 'step') await fault.step(state === 'open' ? steps.finish : steps.sendBack, 'Why');
        if (act === 'assigned') await fault.assign(assigneeId ? null : device.owner);
        if (act === 'comment') await fault.comment('Seen');
        if (act === 'lose') await device.connect(lost).drain();
      }
      const { notes, state, assigneeId } = await fault.shown();
      await device.drain();

      expect(await device.entries()).toEqual([]);
      expect(await stored(fault.id)).toMatchObject({ notes, state, assigneeId });
      expect(await kindsOf(fault.id)).toEqual(['created', ...run.filter((act) => act !== 'lose')]);
    }),
    { numRuns: 25, seed: 17 },
  );
});

test('edits are folded into one that is in conflict up to the first step, under the earliest version', async () => {
  const { admin, device, existing, colleagueSets, steps } = await reporting();
  await designType(admin, { ...faultReports, prefix: 'X' });
  const fault = await existing();
  await fault.edit({ title: 'Mine' });
  await fault.edit({ notes: 'Before' }, 2);
  await fault.step(steps.finish);
  await fault.edit({ notes: 'After' }, 2);
  await colleagueSets(fault.id, { title: 'Theirs' });
  await device.drain();

  expect(await standingOf(device)).toEqual(['conflict', 'waits for Mine', 'waits for Mine']);
  expect((await device.entries())[0].body).toMatchObject({ title: 'Mine', notes: 'Before', typeVersion: 1 });
});

test('a refused step takes in no later edit, which goes once the step is discarded', async () => {
  const { device, existing, stored, steps } = await reporting();
  const fault = await existing();
  await fault.step(steps.approve);
  await fault.edit({ notes: 'After' });
  await device.drain();
  expect(await standingOf(device)).toEqual(['refused', 'waits for F-1 Leak']);

  await device.outbox.discard((await device.entries())[0]);
  await device.drain();
  expect(await stored(fault.id)).toMatchObject({ state: 'open', notes: 'After' });
});

test('a refused new record keeps its first state when an edit is folded in, and takes its calls with it', async () => {
  const { device, unsent, steps } = await reporting();
  const fault = unsent();
  await fault.create({ title: '' });
  await fault.edit({ notes: 'Wet' });
  await fault.comment('Seen');
  await device.drain();
  expect(await fault.shown()).toMatchObject({ notes: 'Wet', state: 'open' });
  await fault.step(steps.finish);

  await device.outbox.discard((await device.entries())[0]);
  expect(await device.entries()).toEqual([]);
});

test('undoing an edit or an assignment leaves the later calls as if it had never been made', async () => {
  const { device, existing, stored, steps, signedIn, type } = await reporting();
  const kim = await signedIn({ username: 'kim', perms: [type.access] });
  const fault = await existing();
  const undone = [await fault.assign(kim.id), await fault.edit({ notes: 'Wrong' })];
  await fault.assign(device.owner);
  await fault.step(steps.finish);
  await fault.step(steps.approve);
  for (const entry of undone) await device.outbox.discard(entry);
  await device.drain();

  expect(await device.entries()).toEqual([]);
  expect(await stored(fault.id)).toMatchObject({ notes: '', assigneeId: device.owner, state: 'approved' });
});

test('changes to a record in the bin wait, and go by themselves once it is back', async () => {
  const { admin, device, type, existing, stored } = await reporting();
  const fault = await existing();
  await fault.edit({ notes: 'Wet' });
  await fault.comment('Seen');
  await admin.must(type.api.remove, { params: { ids: fault.id } });
  const tab = device.openTab([type.resource]);
  onTestFinished(tab.close);
  await tab.send();
  await tab.refresh();
  expect(await device.entries()).toMatchObject([{ parked: { binned: true } }, { text: 'Seen' }]);

  await admin.must(binApi.restore, { params: { id: fault.id } });
  await tab.refresh();
  await expect.poll(device.entries).toEqual([]);
  expect(await stored(fault.id)).toMatchObject({ notes: 'Wet' });
});

test('a conflict over a record that devices do not keep is not sent again at every refresh', async () => {
  const { admin, server, device, type, existing, colleagueSets } = await reporting();
  const fault = await existing();
  await fault.edit({ notes: 'Mine' });
  await colleagueSets(fault.id, { notes: 'Theirs' });
  await designType(admin, { ...faultReports, keep: { mine: true } });
  await server.db.updateTable('records').set({ createBy: 'someone else' }).execute();
  const tab = device.openTab([type.resource]);
  onTestFinished(tab.close);
  async function keyAfterRefresh() {
    await tab.send();
    await tab.refresh();
    await tab.send();
    const [{ key, parked }] = await device.entries();
    expect(parked.kind).toBe('conflict');
    return key;
  }

  expect(await keyAfterRefresh()).toBe(await keyAfterRefresh());
});

test('a new record that is refused at once stays in the outbox if a comment on it would go with it', async () => {
  const { server, device, type } = await reporting();
  let answer;
  const answering = new Promise((resolve) => (answer = resolve));
  const tab = device.openTab([], (url, init) => answering.then(() => linkTo(server)(url, init)));
  onTestFinished(tab.close);
  const [id, collection] = [uuid(), { resource: type.resource, api: type.api, nameOf: () => '' }];
  const outcomes = queueAll(tab, [saving(collection, { id, values: { title: '' }, context: {} })]);
  await device.outbox.add(device.owner, [commentChange(type, { id }, 'From another tab')]);
  answer();

  await outcomes;
  await expect
    .poll(device.entries)
    .toMatchObject([{ parked: { kind: 'refused' } }, { text: 'From another tab' }]);
});

const photosEdit = (base, photos) => ({
  action: 'update',
  context: {},
  body: { photos, base: { photos: base } },
});

test('an undone edit takes what it added to a list, and what it removed, out of the later ones', () => {
  const later = [photosEdit(['b'], ['b', 'c']), photosEdit(['b', 'c'], ['b', 'c', 'd'])];
  expect(without(photosEdit(['a'], ['b']), later)).toEqual([
    photosEdit(['a'], ['a', 'c']),
    photosEdit(['a', 'c'], ['a', 'c', 'd']),
  ]);
});

test('folding keeps what an edit added to a list, though the next came from a form that was opened before it', () => {
  expect(combine(photosEdit([], ['a']), photosEdit([], ['b']))).toEqual(photosEdit([], ['a', 'b']));
});
