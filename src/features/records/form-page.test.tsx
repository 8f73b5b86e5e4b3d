import { act, fireEvent, screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { client, credentials } from '@/api/client';
import { device } from '@/offline/device';
import { listDrafts, storedComment } from '@/records/drafts';
import { restartSession } from '@/sync/lifecycle';
import { address, answer, drawer, pick, renderApp, retype } from '../../../tests/support/console';
import { refuseToStore } from '../../../tests/support/console-device';
import { expectListsStored, expectOutboxEmpty, goOffline } from '../../../tests/support/console-offline';
import { expectNoDialog, fieldWork, press } from '../../../tests/support/console-records';
import * as definitions from '../../../tests/support/field-work';
import { sessionOf } from '../../../tests/support/server-scene';

const list = '/records/repairs';

async function startRepair(user, title) {
  await press(user, 'Add repair');
  const form = await drawer('Add repair');
  await retype(user, form.getByLabelText(/^Title/), title);
  await form.findByText('A draft is kept on this device.');
  return form;
}

test('a form has its sections, follows its conditions, and offers an archived option only to a record that has it', async () => {
  const { kim, report, definition, redesign } = await fieldWork();
  await report('Old', { cause: 'age' });
  const withoutAge = (field) => (field.options ? { ...field, options: field.options.slice(0, 1) } : field);
  await redesign({ fields: definition.fields.map(withoutAge) });
  const { user } = renderApp(`${list}?add=1`, kim);

  const form = await drawer('Add repair');
  expect(form.getByRole('heading', { name: 'The work' })).toBeVisible();
  expect(form.queryByRole('radio', { name: 'Age' })).toBeNull();
  expect(form.queryByLabelText('Wind')).toBeNull();
  // As the second half of a double tap on the button that opened the form.
  fireEvent.click(form.getByText('Storm'), { detail: 2 });
  expect(form.getByRole('radio', { name: 'Storm' })).not.toBeChecked();
  await user.click(form.getByRole('radio', { name: 'Storm' }));
  expect(form.getByLabelText('Wind')).toBeVisible();
  await press(user, 'Cancel', form);
  await answer(user, 'Discard');
  await expectNoDialog();
  expect(await listDrafts()).toEqual([]);

  await press(user, 'Edit Old');
  expect((await drawer('Edit repair')).getByRole('radio', { name: 'Age' })).toBeChecked();
});

test('an address with a link’s filter and `add` opens a form that has that link', async () => {
  const { admin, kim, poles } = await fieldWork();
  const { id } = await admin.must(poles.api.create, { body: { name: 'P7' } });
  renderApp(`${list}?pole=${id}&add=1`, kim);
  const form = await drawer('Add repair');
  await waitFor(() => expect(form.getByLabelText('Pole')).toHaveValue('P7'));
});

test('a form comes back as it was typed when its page starts again, and its draft goes when it is saved', async () => {
  const { admin, kim, repairs } = await fieldWork();
  const { user, router } = renderApp(list, kim);
  await expectListsStored();
  await startRepair(user, 'Half typed');

  await act(async () => restartSession());
  await expectNoDialog();
  await act(() => router.invalidate());
  const form = await drawer('Add repair');
  expect(form.getByLabelText(/^Title/)).toHaveValue('Half typed');
  await press(user, 'Save', form);
  await expectNoDialog();
  await expectOutboxEmpty();
  expect((await admin.must(repairs.api.page)).list).toMatchObject([{ title: 'Half typed' }]);
  expect(await listDrafts()).toEqual([]);
  expect(address()).toBe(list);
});

test('a draft outlasts an ended session, and is offered only to its author', async () => {
  const { server, admin, kim } = await fieldWork();
  const { user } = renderApp(list, kim);
  await press(user, 'Finish later', await startRepair(user, 'For later'));

  async function signInAs(tokens) {
    await act(() => credentials.end('expired'));
    await screen.findByRole('button', { name: 'Sign in' });
    await act(async () => credentials.begin(tokens));
    location.hash = '/dashboard';
    await expectListsStored();
  }
  await signInAs(admin);
  expect(await listDrafts()).toEqual([]);
  await signInAs(await sessionOf(server, 'kim', kim.password));

  location.hash = `${list}?add=1`;
  await press(user, 'Continue For later', await drawer('Add repair'));
  expect(await screen.findByDisplayValue('For later')).toBeVisible();
});

test('a draft of an edit merges with what a colleague has changed since', async () => {
  const { admin, kim, repairs, report, stored } = await fieldWork();
  const id = await report('Leaning');
  const { user } = renderApp(list, kim);
  await press(user, 'Edit Leaning');
  await retype(user, (await drawer('Edit repair')).getByLabelText('Work done'), 'Propped');
  await press(user, 'Finish later');
  await admin.must(repairs.api.update, { params: { id }, body: { title: 'Fallen' } });
  dispatchEvent(new Event('online'));

  await press(user, 'Edit Fallen');
  const form = await drawer('Edit repair');
  expect(form.getByLabelText('Work done')).toHaveValue('Propped');
  await press(user, 'Save', form);
  await expectNoDialog();
  await expectOutboxEmpty();
  expect(await stored(id)).toMatchObject({ title: 'Fallen', done: 'Propped' });
});

test('a form says so if its draft cannot be stored, and keeps what was typed', async () => {
  const { kim } = await fieldWork();
  const { user } = renderApp(`${list}?add=1`, kim);
  const form = await drawer('Add repair');
  refuseToStore(/^draft:/, 'QuotaExceededError');
  await retype(user, form.getByLabelText(/^Title/), 'Leaning');
  await form.findByText(/^This device could not store a draft/);
  expect(form.getByLabelText(/^Title/)).toHaveValue('Leaning');
});

test('an edit need not fill a field that has become required, but may not empty one', async () => {
  const { kim, definition, redesign, report, stored } = await fieldWork();
  const id = await report('Leaning');
  await redesign({ fields: definition.fields.map((field) => ({ ...field, required: true })) });
  const { user } = renderApp(list, kim);
  await press(user, 'Edit Leaning');
  const form = await drawer('Edit repair');
  await user.clear(form.getByLabelText(/^Title/));
  await press(user, 'Save', form);
  await waitFor(() => expect(form.getByLabelText(/^Title/)).toBeInvalid());
  expect(form.getByLabelText(/^Work done/)).not.toHaveAttribute('aria-invalid');

  await retype(user, form.getByLabelText(/^Title/), 'Fallen');
  await press(user, 'Save', form);
  await expectNoDialog();
  await expectOutboxEmpty();
  expect(await stored(id)).toMatchObject({ title: 'Fallen', done: '' });
});

test('a draft opens and is saved under the version that it was typed in', async () => {
  const { admin, kim, repairs, definition, redesign } = await fieldWork({ workflow: undefined });
  const { user } = renderApp(list, kim);
  const first = await startRepair(user, 'Leaning');
  await retype(user, first.getByLabelText('Work done'), 'Propped');
  await press(user, 'Finish later', first);
  const fields = definition.fields.filter(({ id }) => id !== 'done');
  await act(() => redesign({ fields, noun: { en: 'job' } }));

  await press(user, 'Continue Leaning');
  const form = await drawer('Add job');
  expect(form.getByLabelText('Work done')).toHaveValue('Propped');
  await press(user, 'Save', form);
  await expectNoDialog();
  await expectOutboxEmpty();
  await act(() => redesign({}));
  expect((await admin.must(repairs.api.page)).list).toMatchObject([{ title: 'Leaning', done: 'Propped' }]);
});

test('a link’s picker and Ctrl+K ask the server for records that the device does not keep', async () => {
  const follows = { id: 'follows', kind: 'link', to: 'repairs', label: { en: 'Follows' } };
  const { admin, kim, definition, redesign, report, step } = await fieldWork();
  await redesign({ keep: { open: true }, fields: [...definition.fields, follows] });
  const id = await report('Closed', { done: 'Fixed' });
  await step(kim, id, 'finish');
  await step(admin, id, 'approve');
  const { user } = renderApp(list, kim);
  await expectListsStored();

  await user.keyboard('{Control>}k{/Control}');
  const palette = await drawer('Search');
  await retype(user, palette.getByRole('combobox'), 'Closed');
  await palette.findByRole('option', { name: /Closed/ });
  await user.keyboard('{Escape}');

  const form = await startRepair(user, 'Again');
  const picker = form.getByRole('combobox', { name: 'Follows' });
  await user.click(picker);
  await user.click(await form.findByRole('option', { name: 'Closed' }));
  await waitFor(() => expect(picker).toHaveValue('Closed'));
  await goOffline();
  await user.click(picker);
  await form.findByText(/^Only the records that this device keeps are offered/);
  expect(picker).toHaveValue('Closed');
});

test('a comment that was not sent comes back when its page starts again, and one that was does not', async () => {
  const { kim, report } = await fieldWork();
  const id = await report('Leaning');
  const { user, router } = renderApp(`${list}/${id}`, kim);
  const box = await screen.findByLabelText('Add a comment');
  await retype(user, box, 'Half a thought');
  await act(async () => restartSession());
  await waitFor(() => expect(box).not.toBeInTheDocument());
  await act(() => router.invalidate());

  await screen.findByDisplayValue('Half a thought');
  await press(user, 'Comment');
  await waitFor(async () => expect(await storedComment(id)).toBe(''));
});

test('a default of “now” goes by the server’s clock, whatever the device’s says', async () => {
  const { kim, definition, redesign } = await fieldWork();
  const seen = { id: 'seen', kind: 'date', label: { en: 'Seen' }, default: 'now' };
  await redesign({ fields: [...definition.fields, seen] });
  const { user } = renderApp(list, kim);
  await goOffline();
  client.clock.note(Date.parse('2031-05-06T12:00:00Z'));

  await press(user, 'Add repair');
  expect((await drawer('Add repair')).getByLabelText('Seen').value).toMatch(/^2031-05-0[67]$/);
});

test('long texts that no request could carry are refused at once, by the form and by the server', async () => {
  const ids = Array.from({ length: 8 }, (_, at) => `text${at}`);
  const texts = ids.map((id) => ({ id, kind: 'longText', label: { en: id }, maxLength: 20_000 }));
  const { admin, kim, repairs, report } = await fieldWork({
    fields: [...definitions.repairs.fields, ...texts],
  });
  const long = '修'.repeat(20_000);
  const filled = (from, to) => Object.fromEntries(ids.slice(from, to).map((id) => [id, long]));
  const id = await report('Wordy', filled(0, 7));
  expect(await kim.call(repairs.api.update, { params: { id }, body: filled(7, 8) })).toMatchObject({
    status: 400,
    msg: expect.stringContaining('481 kB, and it can hold 450 kB'),
  });
  const { user } = renderApp(list, admin);
  await goOffline();

  const form = await startRepair(user, 'Wordier');
  for (const [label, value] of Object.entries(filled(0, 8)))
    fireEvent.change(form.getByLabelText(label), { target: { value } });
  await press(user, 'Save', form);
  await form.findByText(/^This record’s texts come to 481 kB, and it can hold 450 kB/);
  expect(form.getByLabelText('text0')).toHaveFocus();
  expect((await listDrafts())[0].values.text7).toBe(long);
  expect(device.getState().entries).toEqual([]);
});

test('among many options, a set and a filter are picked by typing', async () => {
  const options = Array.from({ length: 21 }, (_, value) => ({ value, label: { en: `Part ${value}` } }));
  const parts = {
    id: 'parts',
    kind: 'choice',
    label: { en: 'Parts' },
    multiple: true,
    filtered: true,
    options,
  };
  const { admin, repairs, report } = await fieldWork({ fields: [...definitions.repairs.fields, parts] });
  await report('Other');
  const { user } = renderApp(list, admin);
  const form = await startRepair(user, 'Worn');
  for (const part of ['Part 2', 'Part 3', 'Part 7']) await pick(user, form.getByLabelText('Parts'), part);
  await press(user, 'Remove Part 3', form);
  await press(user, 'Save', form);
  await expectNoDialog();
  await expectOutboxEmpty();
  expect((await admin.must(repairs.api.page)).list[0].parts).toEqual([2, 7]);

  await pick(user, screen.getByRole('combobox', { name: 'Parts' }), 'Part 7');
  await waitFor(() => expect(screen.queryByText('Other')).toBeNull());
  expect(screen.getByText('Worn')).toBeVisible();
});
