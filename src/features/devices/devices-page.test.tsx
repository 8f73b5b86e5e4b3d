import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { dictionaryApi } from '#contract/dictionaries';
import { answer, backEnd, choose, drawer, renderApp, retype } from '../../../tests/support/console';
import { sharedTablet } from '../../../tests/support/shared-tablet';

const day = 86_400_000;
const row = (name: string) => screen.findByRole('row', { name: new RegExp(`^${name}`) });

test('the tablet that has not synced comes first, says why, and a person can be removed from it', async () => {
  const stage = await backEnd();
  await sharedTablet(stage, 'Annex');
  const yard = await sharedTablet(stage, 'Yard');
  const kim = await yard.enrol(await stage.signedIn({ username: 'kim' }));
  await yard.report({ people: [kim.entry({ unsent: 3, unsentSince: Date.now() - 5.5 * day })] });
  await stage.server.db
    .updateTable('devices')
    .set({ lastContactAt: Date.now() - 4.5 * day })
    .where('id', '=', yard.id)
    .execute();
  const { user } = renderApp('/system/device?kind=shared', stage.admin);

  expect(await row('Yard')).toHaveTextContent(/kim.*Old unsent work.*Silent.*3, the oldest from 5 days ago/);
  expect(screen.getAllByRole('row').slice(1)).toEqual([await row('Yard'), await row('Annex')]);
  await user.click(screen.getByRole('button', { name: 'Silent for' }));
  await user.click(await screen.findByRole('menuitemradio', { name: '3 days or more' }));
  await waitFor(() => expect(screen.queryByRole('row', { name: /Annex/ })).toBeNull());

  await user.click(screen.getByRole('button', { name: 'Details of Yard' }));
  await user.click((await drawer('Yard')).getByRole('button', { name: 'Remove kim' }));
  expect(await screen.findByText(/changes that the server lacks: 3/)).toBeVisible();
  await answer(user, 'Remove');
  expect(await (await drawer('Yard')).findByText('Removed')).toBeVisible();
  expect(await kim.call(accountApi.me)).toMatchObject({ status: 401 });
});

test('a device is renamed, marked as lost and found, retired and kept', async () => {
  const stage = await backEnd();
  await sharedTablet(stage, 'Yard');
  const { user } = renderApp('/system/device?kind=shared', stage.admin);

  await choose(user, 'More for Yard', 'Rename');
  await retype(user, (await drawer('Rename Yard')).getByRole('textbox', { name: /Name/ }), 'Gate');
  await user.keyboard('{Enter}');
  for (const [action, status] of [
    ['Mark as lost', 'Lost'],
    ['Mark as found', 'Fine'],
    ['Retire', 'Retiring'],
    ['Keep in use', 'Fine'],
  ]) {
    await choose(user, 'More for Gate', action);
    await answer(user, action);
    expect(await within(await row('Gate')).findByText(status)).toBeVisible();
  }
});

test('the log names the device of a carried change', async () => {
  const stage = await backEnd();
  const yard = await sharedTablet(stage, 'Yard');
  const kim = await yard.enrol(
    await stage.signedIn({ username: 'kim', perms: [dictionaryApi.create.access] }),
  );
  await yard.deliver(await kim.seal(1, { path: '/dicts', body: { name: 'Shifts', dictCode: 'shifts' } }));
  const { user } = renderApp('/system/log', stage.admin);

  expect(await row('Add dictionary Shifts')).toHaveTextContent(/Carried from Yard.*kim/);
  await user.click(screen.getByRole('button', { name: 'Details of: Add dictionary Shifts' }));
  expect((await drawer('Add dictionary Shifts')).getByText('Yard')).toBeVisible();
});
