import { act, fireEvent, screen, within } from '@testing-library/react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '#contract/limits';
import { device } from '@/offline/device';
import { fileStore } from '@/sync/files/own-files';
import { picturedReports } from '../../../tests/support/attachments';
import { answer, backEnd, choose, drawer, renderApp, retype } from '../../../tests/support/console';
import { expectPill, openSyncPanel } from '../../../tests/support/console-device';
import { goOffline } from '../../../tests/support/console-offline';
import { expectNoDialog } from '../../../tests/support/console-records';
import { designType } from '../../../tests/support/record-types';

// What needs a canvas, or a real upload, is in tests/e2e/files.spec.ts.

const fields = [
  ...picturedReports.fields.map((field) => (field.id === 'papers' ? { ...field, max: 2 } : field)),
  { id: 'place', kind: 'location', label: { en: 'Place' } },
];

async function openForm() {
  const { admin } = await backEnd();
  await designType(admin, { ...picturedReports, fields });
  const { user } = renderApp('/records/faults', admin);
  await goOffline();
  await user.click((await screen.findAllByRole('button', { name: 'Add fault report' }))[0]);
  const form = await drawer('Add fault report');
  await retype(user, form.getByLabelText(/^Title/), 'Pole 12');
  const chooser = await form.findByLabelText('Add files');
  return { user, form, pick: (...files) => fireEvent.change(chooser, { target: { files } }) };
}

const paper = (name, text = 'Permit') => new File([text], name);
const heldNames = async () => (await fileStore.all()).map(({ name }) => name);

test('each file that cannot be added says why, and the form keeps the rest', async () => {
  const { user, form, pick } = await openForm();
  const huge = Object.defineProperty(paper('huge.pdf'), 'size', { value: limits.fileBytes + 1 });
  vi.spyOn(fileStore, 'add').mockRejectedValueOnce(new DOMException('', 'QuotaExceededError'));
  pick(paper('unlucky.pdf'), huge, paper('empty.pdf', ''), paper('a.pdf'), paper('b.pdf'), paper('c.pdf'));

  await form.findByText('2 added.');
  expect(form.getAllByRole('alert').map(({ textContent }) => textContent)).toEqual([
    expect.stringContaining('This device has no room for “unlucky.pdf”'),
    expect.stringContaining('“huge.pdf” is larger than 25 MB'),
    '“empty.pdf” is empty.',
    'This field takes 2 at most, so “c.pdf” was left out.',
  ]);
  fireEvent(form.getByLabelText('Take a photo'), new Event('cancel'));
  await form.findByText(/^No photo was taken/);
  expect(form.getByLabelText(/^Title/)).toHaveValue('Pole 12');

  await user.click(await form.findByRole('button', { name: 'Remove a.pdf' }));
  expect(form.getByRole('button', { name: 'Add files' })).toHaveFocus();
  await user.click(form.getByRole('button', { name: 'Save' }));
  await expect.poll(heldNames).toEqual(['b.pdf']);
  await expectNoDialog();
});

test('an unsent file counts in the pill and at sign-out, and a refused one can be tried again or discarded', async () => {
  const { user, form, pick } = await openForm();
  pick(paper('a.pdf'), paper('b.pdf'));
  await form.findByText('2 added.');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await expectPill('Offline · 3 unsent');
  await choose(user, 'Account', 'Sign out');
  expect(await screen.findByRole('alertdialog')).toHaveTextContent('3 changes have not been sent');
  await answer(user, 'Cancel');

  const ids = (await fileStore.all()).map(({ id }) => id);
  await fileStore.update(ids, { refusal: 'No room' });
  await user.click(await screen.findByRole('button', { name: /2 need you/ }));
  const panel = await drawer('Sync');
  const refused = within(panel.getByRole('region', { name: 'Files that need you' }));
  expect(refused.getAllByText('The server did not take this file: No room')).toHaveLength(2);
  refused.getAllByRole('button', { name: 'Retry' })[0].focus();
  await user.keyboard('{Enter}');
  expect(await panel.findByRole('region', { name: 'Files on their way' })).toHaveTextContent(
    'a.pdf, of “Pole 12”',
  );
  refused.getByRole('button', { name: 'Discard' }).focus();
  await user.keyboard('{Enter}');
  await answer(user, 'Discard');
  await expect.poll(heldNames).toEqual(['a.pdf']);
});

test('undoing a change asks first if a file would go with it', async () => {
  const { user, form, pick } = await openForm();
  pick(paper('a.pdf'));
  await form.findByText('1 added.');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await expectNoDialog();
  await user.click(await within(await openSyncPanel(user)).findByRole('button', { name: /^Undo: / }));
  expect(await screen.findByRole('alertdialog')).toHaveTextContent(/These files go too.*a\.pdf/);
  await answer(user, 'Discard');
  await expect.poll(heldNames).toEqual([]);
});

test('a location that is refused, unavailable or too slow says which', async () => {
  const { user, form } = await openForm();
  const getCurrentPosition = vi.fn();
  Object.assign(navigator, { geolocation: { getCurrentPosition } });
  onTestFinished(() => void vi.stubGlobal('isSecureContext', false));
  for (const [code, isSecure, message] of [
    [1, false, /only to a site with HTTPS/],
    [1, true, /Allow it in the site’s settings/],
    [2, true, /Check that location is turned on/],
    [3, true, /took too long/],
  ]) {
    vi.stubGlobal('isSecureContext', isSecure);
    getCurrentPosition.mockImplementation((_, fail) => fail({ code, PERMISSION_DENIED: 1, TIMEOUT: 3 }));
    await user.click(form.getByRole('button', { name: 'Use my location' }));
    expect(await form.findByText(message)).toHaveRole('status');
  }
});

test('a form is not saved unawares while its location is being found, and a late one leaves what was typed', async () => {
  const { user, form } = await openForm();
  const getCurrentPosition = vi.fn();
  Object.assign(navigator, { geolocation: { getCurrentPosition } });
  await user.click(form.getByRole('button', { name: 'Use my location' }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await form.findByText(/^Still finding your location/);

  await retype(user, form.getByLabelText('Place'), '51.5, 0.1');
  await act(async () =>
    getCurrentPosition.mock.lastCall[0]({ coords: { latitude: 1, longitude: 2, accuracy: 900 } }),
  );
  await user.click(form.getByRole('button', { name: 'Save' }));
  await expectNoDialog();
  await expectPill('Offline · 1 unsent');
  expect(device.getState().entries[0].body.place).toMatchObject({ lat: 51.5, lng: 0.1 });
});
