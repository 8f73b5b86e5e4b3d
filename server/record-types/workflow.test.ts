import { expect, test } from 'vitest';
import { limits } from '#contract/limits';
import { logApi } from '#contract/logs';
import { defaultWorkflow } from '#contract/records/workflow';
import { designType, faultReports } from '../../tests/support/record-types';
import { scene } from '../../tests/support/server-scene';

const [finish, approve, sendBack] = defaultWorkflow.steps;
const steps = [{ ...finish, requires: ['notes'] }, { ...approve, notAuthor: true }, sendBack];

/** Kim has made a report. */
async function reported() {
  const stage = await scene();
  const type = await designType(stage.admin, { ...faultReports, workflow: { ...defaultWorkflow, steps } });
  const { api } = type;
  const kim = await stage.signedIn({ username: 'kim', perms: type.actions.map(type.permission) });
  const params = await kim.must(api.create, { body: { title: 'Leak', notes: 'Small' } });
  return {
    ...stage,
    type,
    api,
    kim,
    params,
    take: (who, step, body = {}) => who.call(api.step, { params: { ...params, step }, body }),
    edit: (body) => kim.call(api.update, { params, body }),
    row: () => kim.must(api.get, { params }),
  };
}

test('a report is assigned, done, returned, done and approved, and its timeline and the log tell of it', async () => {
  const { admin, api, kim, params, take, edit, row } = await reported();
  await admin.must(api.assign, { params, body: { assigneeId: kim.id } });
  await take(kim, 'finish');
  await take(admin, 'return', { reason: 'No size' });
  const returned = await row();
  expect(returned).toMatchObject({ state: 'open', lastStep: { step: 'return', reason: 'No size' } });
  expect(returned.names[returned.lastStep.by]).toBe('Admin');
  await edit({ notes: '2 cm' });
  await take(kim, 'finish');
  await take(admin, 'approve');
  await kim.must(api.comment, { params, body: { text: '<b>Thanks</b>' } });

  const { entries, names } = await kim.must(api.timeline, { params });
  expect(entries.map(({ kind, userId, step, text }) => [names[userId], step ?? kind, text].join())).toEqual([
    'kim,created,',
    'Admin,assigned,',
    'kim,finish,',
    'Admin,return,No size',
    'kim,changed,',
    'kim,finish,',
    'Admin,approve,',
    'kim,comment,<b>Thanks</b>',
  ]);
  expect(entries[4].changes).toEqual({ notes: { before: 'Small', after: '2 cm' } });

  const { list } = await admin.must(logApi.page, { query: { module: 'records:faults', pageSize: 20 } });
  expect([list[0].content, list[6].content]).toEqual([
    'Comment on fault report Leak',
    'Assign fault report Leak',
  ]);
  expect((await admin.must(logApi.entry, { params: list[4] })).changes).toMatchObject([
    { label: 'State', before: 'Done', after: 'Open' },
    { label: 'Reason', after: 'No size' },
  ]);
});

test('a step is refused from another state, without its fields or reason, and for the author where it is closed to them', async () => {
  const { admin, kim, take, edit, row } = await reported();
  await edit({ notes: '' });
  expect(await take(admin, 'approve')).toMatchObject({
    status: 400,
    msg: expect.stringContaining('state Open'),
  });
  expect(await take(admin, 'query')).toMatchObject({ status: 400 });
  expect(await take(kim, 'finish')).toMatchObject({ data: { fields: { notes: expect.any(String) } } });
  expect(await edit({ state: 'approved' })).toMatchObject({ status: 400 });
  await edit({ notes: 'Fixed' });
  expect(await take(kim, 'finish', { notes: 'Lost' })).toMatchObject({
    status: 400,
    msg: expect.stringContaining('notes'),
  });
  await take(kim, 'finish', { typeVersion: 1 });
  expect(await take(admin, 'return', { reason: ' ' })).toMatchObject({
    data: { fields: { reason: 'Say why' } },
  });
  expect(await take(kim, 'approve')).toMatchObject({ status: 403 });
  expect((await row()).state).toBe('done');
});

test('to approve what has changed since, or what a colleague has returned, is a conflict', async () => {
  const { admin, kim, take, edit, row } = await reported();
  await take(kim, 'finish');
  const base = { state: 'done', title: 'Leak', notes: 'Small' };
  await edit({ notes: 'Large' });
  expect(await take(admin, 'approve', { base })).toMatchObject({
    status: 409,
    data: { conflicts: ['notes'], current: { notes: 'Large' }, changedBy: { notes: { name: 'kim' } } },
  });

  await take(kim, 'return', { reason: 'Not yet' });
  expect(await take(admin, 'approve', { base: { state: 'done' } })).toMatchObject({
    data: { conflicts: ['state'] },
  });
  expect((await row()).state).toBe('open');
});

test('a locked record takes no edit, assignment or delete, but a save that changes nothing passes', async () => {
  const { admin, api, kim, params, take, edit } = await reported();
  await take(kim, 'finish');
  await take(admin, 'approve');
  const locked = { status: 400, msg: 'This fault report cannot be changed in the state Approved' };

  expect(await edit({ notes: 'Later' })).toMatchObject(locked);
  expect(await edit({ notes: 'Later', base: { notes: 'Other' } })).toMatchObject(locked);
  expect(await kim.call(api.assign, { params, body: { assigneeId: kim.id } })).toMatchObject(locked);
  expect(await kim.call(api.remove, { params: { ids: params.id } })).toMatchObject(locked);
  expect(await edit({ notes: 'Small' })).toMatchObject({ status: 200 });
});

test('an assignment clashes with a colleague’s, and goes only to someone who can see the record', async () => {
  const { admin, type, api, kim, params, signedIn, edit, row } = await reported();
  const lee = await signedIn({ username: 'lee', perms: ['query', 'edit'].map(type.permission) });
  const stranger = await signedIn({ username: 'stranger' });
  const assign = (assigneeId) =>
    admin.call(api.assign, { params, body: { assigneeId, base: { assigneeId: null } } });

  expect(await assign(stranger.id)).toMatchObject({ status: 400, msg: expect.stringContaining('no role') });
  expect(await lee.call(api.update, { params, body: { assigneeId: lee.id } })).toMatchObject({ status: 403 });
  await edit({ assigneeId: lee.id });
  expect(await assign(kim.id)).toMatchObject({ status: 409, data: { conflicts: ['assigneeId'] } });
  expect(await assign(lee.id)).toMatchObject({ status: 200 });
  expect((await row()).assigneeId).toBe(lee.id);
});

test('a comment or a step that comes again with its id is not doubled, and a long timeline comes in pages', async () => {
  const { api, kim, params, take } = await reported();
  const [step, comment] = [{ id: crypto.randomUUID() }, { id: crypto.randomUUID(), text: 'Once' }];
  for (let time = 0; time < 2; time++) {
    expect(await take(kim, 'finish', step)).toMatchObject({ status: 200 });
    await kim.must(api.comment, { params, body: comment });
  }
  for (let at = 0; at < limits.timelinePage; at++)
    await kim.must(api.comment, { params, body: { text: 'More' } });

  const { entries, more } = await kim.must(api.timeline, { params });
  expect([entries.length, more]).toEqual([limits.timelinePage, true]);
  expect(await kim.must(api.timeline, { params, query: { before: entries[0].id } })).toMatchObject({
    entries: [{ kind: 'created' }, step, comment],
    more: false,
  });
});

test('every write to a record in the bin says that it is there', async () => {
  const { api, kim, params, take, edit } = await reported();
  for (let time = 0; time < 2; time++) await kim.must(api.remove, { params: { ids: params.id } });
  for (const answer of [
    await edit({ notes: 'Later' }),
    await take(kim, 'finish'),
    await kim.call(api.comment, { params, body: { text: 'Hello' } }),
  ])
    expect(answer).toMatchObject({ status: 404, data: { binned: true } });
  expect(await kim.must(api.sync)).toMatchObject({ rows: [], total: 0 });
});
