import { act, screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { storedReads } from '@/offline/device';
import { photoOf, picturedReports } from '../../../tests/support/attachments';
import { drawer, heading, renderApp, retype } from '../../../tests/support/console';
import { expectPill, openSyncPanel } from '../../../tests/support/console-device';
import {
  expectListsStored,
  expectOutboxEmpty,
  fillForm,
  goOffline,
  goOnline,
} from '../../../tests/support/console-offline';
import { expectNoDialog, fieldWork, press } from '../../../tests/support/console-records';
import * as definitions from '../../../tests/support/field-work';

const pageOf = (id) => `/records/repairs/${id}`;
const panel = async (name) => within(await screen.findByRole('group', { name }));
const expectTimeline = (...texts) =>
  waitFor(async () =>
    expect((await panel('Timeline')).getAllByRole('listitem').map((item) => item.textContent)).toEqual(
      texts.map((text) => expect.stringContaining(text)),
    ),
  );

async function comment(user, text) {
  await retype(user, await screen.findByLabelText('Add a comment'), text);
  await press(user, 'Comment');
  await waitFor(() => expect(screen.getByLabelText('Add a comment')).toHaveValue(''));
}

test('offline, a worker comments, fills in what a step needs and takes it, and each is in the timeline once', async () => {
  const { server, kim, report, stored } = await fieldWork();
  const id = await report('Leaning');
  const { user } = renderApp(pageOf(id), kim);
  await expectTimeline('kim added the record');
  await goOffline();

  await comment(user, 'On my way');
  await press(user, 'Mark as done');
  const form = await drawer('Edit repair');
  await waitFor(() => expect(form.getByLabelText('Work done')).toBeInvalid());
  await retype(user, form.getByLabelText('Work done'), 'Propped');
  await press(user, 'Save', form);
  await expectNoDialog();
  await (await panel('The work')).findByText('Propped');
  await press(user, 'Mark as done');
  const story = ['added the record', 'On my way', 'Work done: (empty) → Propped', 'State: Open → Done'];
  await expectTimeline(...story);

  const sync = within(await openSyncPanel(user));
  for (const text of ['Comment on R-1 Leaning', 'On my way', 'Then: Mark as done: R-1 Leaning'])
    await sync.findByText(text);
  await user.keyboard('{Escape}');

  goOnline(server);
  await expectOutboxEmpty();
  await expectListsStored();
  await expectTimeline(...story);
  expect(screen.queryByText('Waiting to sync')).toBeNull();
  expect(await stored(id)).toMatchObject({ state: 'done', done: 'Propped' });
});

test('a comment that is being typed outlasts a new version of the type', async () => {
  const { kim, report, definition, redesign } = await fieldWork();
  const { user } = renderApp(pageOf(await report('Leaning')), kim);
  await expectListsStored();
  await retype(user, await screen.findByLabelText('Add a comment'), 'Half a thou');
  await act(() =>
    redesign({ fields: [...definition.fields, { id: 'depth', kind: 'number', label: { en: 'Depth' } }] }),
  );
  await screen.findByText('Depth');
  expect(screen.getByLabelText('Add a comment')).toHaveValue('Half a thou');
});

test('an unsent step is undone in the sync panel', async () => {
  const { kim, report } = await fieldWork();
  const { user } = renderApp(pageOf(await report('Leaning', { done: 'Propped' })), kim);
  await goOffline();
  await press(user, 'Mark as done');
  await screen.findByText('Done');
  await press(user, 'Undo: Mark as done: R-1 Leaning', within(await openSyncPanel(user)));
  await expectOutboxEmpty();
  await screen.findByText('Open');
});

test('returning needs a reason, which then heads the page', async () => {
  const { admin, kim, report, step } = await fieldWork();
  const id = await report('Leaning', { done: 'Propped' });
  await step(kim, id, 'finish');
  const { user } = renderApp(pageOf(id), admin);
  await press(user, 'Return');
  const form = await drawer('Return: Leaning');
  await press(user, 'Return', form);
  await waitFor(() => expect(form.getByLabelText('Reason')).toBeInvalid());
  await retype(user, form.getByLabelText('Reason'), 'Still leaning');
  await press(user, 'Return', form);
  await expectNoDialog();
  expect(await screen.findByRole('note')).toHaveTextContent(/^Still leaningReturn: Admin/);
});

test('a step that is closed to the author says so', async () => {
  const { admin, report, step } = await fieldWork();
  const id = await report('Leaning', { done: 'Propped' }, admin);
  await step(admin, id, 'finish');
  renderApp(pageOf(id), admin);
  expect(await screen.findByRole('button', { name: 'Approve' })).toBeDisabled();
  expect(screen.getByText('Approve: Someone other than its author must do this')).toBeVisible();
});

async function approvingOffline() {
  const stage = await fieldWork();
  const id = await stage.report('Leaning', { done: 'Propped' });
  await stage.step(stage.kim, id, 'finish');
  const { user } = renderApp(pageOf(id), stage.admin);
  await goOffline();
  await press(user, 'Approve');
  await expectPill('Offline · 1 unsent');
  async function reconnect() {
    goOnline(stage.server);
    await expectPill('1 needs you');
    return within(await openSyncPanel(user));
  }
  return { ...stage, id, user, reconnect };
}

test('approving what has changed since shows the change, and can be done anyway', async () => {
  const { kim, repairs, id, user, reconnect, stored } = await approvingOffline();
  await kim.must(repairs.api.update, { params: { id }, body: { done: 'Replaced' } });
  const sync = await reconnect();
  await sync.findByText('The record has changed since you looked.');
  expect(sync.getByText('Work done: Propped → Replaced')).toBeVisible();
  expect(screen.getByText(/so this record is still “Done”/)).toBeInTheDocument();
  expect(await stored(id)).toMatchObject({ state: 'done' });

  await press(user, 'Do it anyway', sync);
  await expectOutboxEmpty();
  expect(await stored(id)).toMatchObject({ state: 'approved' });
});

test('a signature and a photo that were replaced are shown, to their approver and in the timeline', async () => {
  const { server, admin, kim, repairs, report, step } = await fieldWork({
    fields: [...definitions.repairs.fields, ...picturedReports.fields.slice(-3)],
  });
  const pictures = () => ({ signed: photoOf().id, photos: [photoOf().id] });
  const id = await report('Leaning', { done: 'Propped', ...pictures() });
  await step(kim, id, 'finish');
  const { user } = renderApp(pageOf(id), admin);
  await screen.findByText(/^2 files are still on the device that added them/);
  await goOffline();
  await press(user, 'Approve');
  await expectPill('Offline · 1 unsent');
  await kim.must(repairs.api.update, { params: { id }, body: pictures() });
  goOnline(server);
  await expectPill('1 needs you');

  for (const line of ['Photos, removed:', 'Photos, added:', 'Signed by, removed:'])
    await screen.findByText(line);
  const sync = within(await openSyncPanel(user));
  await sync.findByText('Signed by: Signed, but not the same');
  await waitFor(() => expect(sync.getAllByRole('img', { name: /^(Signature|Photo 1)/ })).toHaveLength(4));
});

test('a step that a colleague has overtaken is not offered again', async () => {
  const { admin, id, step, reconnect } = await approvingOffline();
  await step(admin, id, 'return', { reason: 'No photo' });
  const sync = await reconnect();
  await sync.findByText(/so this can no longer be done/);
  expect(sync.getByText('State: Done → Open')).toBeVisible();
  expect(sync.getByRole('link', { name: 'Open the record' })).toHaveAttribute('href', `#${pageOf(id)}`);
  expect(sync.queryByRole('button', { name: 'Do it anyway' })).toBeNull();
});

test('a change to a record in the bin says that it will go once that is restored', async () => {
  const { admin, repairs, id, reconnect } = await approvingOffline();
  await admin.must(repairs.api.remove, { params: { ids: id } });
  const sync = await reconnect();
  expect(await sync.findByText(/^If the record is restored from the bin/)).toBeVisible();
  expect(await screen.findByText('This record is not here')).toBeInTheDocument();
  expect(screen.getByText('Go to Repairs')).toHaveAttribute('href', '#/records/repairs');
});

test('offline, a part is added from the page of a parent that is itself unsent, and each leads to the other', async () => {
  const { server, admin, kim, repairs } = await fieldWork();
  const { user } = renderApp('/records/poles', kim);
  await goOffline();
  await fillForm(user, 'Add pole', 'Add pole', { Name: 'P7' });
  await user.click(await screen.findByRole('link', { name: 'P7' }));
  await screen.findByText(/No number yet/);
  await fillForm(user, 'Add repair', 'Add repair', { Title: 'Leaning' });

  await user.click(await (await panel('Repairs')).findByRole('link', { name: 'Leaning' }));
  await heading('Leaning');
  await (await panel('Details')).findByRole('link', { name: 'P7' });
  goOnline(server);
  await expectOutboxEmpty();
  expect((await admin.must(repairs.api.page)).list).toMatchObject([{ pole: expect.any(String) }]);
});

test('the timeline of my open record is fetched ahead, outlasts other changes, and leaves with the record', async () => {
  const { server, admin, kim, repairs, report } = await fieldWork();
  const id = await report('Leaning');
  await admin.must(repairs.api.comment, { params: { id }, body: { text: 'Take the tall ladder' } });
  const isStored = async () => JSON.stringify(await storedReads.list()).includes('tall ladder');
  renderApp('/records/repairs', kim);
  await expect.poll(isStored).toBe(true);

  await report('Cracked', {}, admin);
  dispatchEvent(new Event('online'));
  await screen.findByText('Cracked');
  await expectListsStored();
  await goOffline();
  location.hash = pageOf(id);
  await expectTimeline('added the record', 'Take the tall ladder');

  location.hash = '/records/repairs';
  await admin.must(repairs.api.remove, { params: { ids: id } });
  goOnline(server);
  await expect.poll(isStored).toBe(false);
});
