import { screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { noticeApi } from '#contract/notices';
import { device } from '@/offline/device';
import { drawer, heading, renderApp } from '../../../tests/support/console';
import { expectPill, office, setHidden } from '../../../tests/support/console-device';

test.for([
  ['browser', async () => setHidden(true), async () => setHidden(false)],
  [
    'console',
    (router) => router.navigate({ href: '/profile' }).then(() => heading('Personal Center')),
    (router) => router.history.back(),
  ],
])('a notice left open in a hidden %s tab is not read again until it is shown', async ([, hide, show]) => {
  const { admin, kim, publish } = await office();
  const params = await publish('Outage');
  const readCount = async () => (await admin.must(noticeApi.readers, { params })).read;
  const { router } = renderApp(`/my-notice?open=${params.id}`, kim);
  await drawer('Outage');
  await vi.waitFor(async () => expect(await readCount()).toBe(1), 20_000);
  await expectPill('Synced');

  await hide(router);
  await admin.must(noticeApi.revoke, { params });
  await admin.must(noticeApi.update, { params, body: { content: '<p>Corrected</p>' } });
  await admin.must(noticeApi.publish, { params });
  await screen.findByRole('button', { name: /1 unread/, hidden: true });
  await expectPill('Synced');
  expect([device.getState().entries, await readCount()]).toEqual([[], 0]);

  await show(router);
  await vi.waitFor(async () => expect(await readCount()).toBe(1), 20_000);
});
