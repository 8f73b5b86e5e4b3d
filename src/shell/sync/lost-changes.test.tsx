import { within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { backUp } from '../../../tests/support/backups';
import { answer, renderApp } from '../../../tests/support/console';
import { expectPill, office, openSyncPanel } from '../../../tests/support/console-device';
import { expectOutboxEmpty, fillForm, goOffline, goOnline } from '../../../tests/support/console-offline';

test('after a restore the pill asks, and only the records that their author selects go again', async () => {
  const { server, admin } = await office();
  const restore = await backUp(server);
  const { user } = renderApp('/system/dict', admin);
  for (const Name of ['Tools', 'Mistake'])
    await fillForm(user, 'Add dictionary', 'Add dictionary', { Name, Code: Name.toLowerCase() });
  const onServer = () =>
    server.db.selectFrom('dictionaries').select('name').where('name', 'in', ['Tools', 'Mistake']).execute();

  await expectOutboxEmpty();
  await goOffline();
  await restore();
  goOnline(server);
  await expectPill('2 need you');
  expect(await onServer()).toEqual([]);

  const panel = within(await openSyncPanel(user));
  await user.click(await panel.findByRole('checkbox', { name: 'Add dictionary Mistake' }));
  await user.click(panel.getByRole('button', { name: 'Send 1 again' }));
  await answer(user, 'Discard it and send the rest');
  await expectPill('Synced');
  expect(await onServer()).toEqual([{ name: 'Tools' }]);
});
