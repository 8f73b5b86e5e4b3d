import { expect, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { SessionEnded } from '@/api/errors';
import { createSyncer } from '@/offline/syncer';
import { keeping } from '../support/device/device';
import { deviceScene } from '../support/device/scene';

// What is still on its way when one user leaves must not trouble the next.

/** A link that answers nothing. Each request hangs until its caller gives up or the test drops it. */
function silentLink() {
  const hanging = [];
  const link = (_url, { signal }) =>
    new Promise((_resolve, reject) => {
      const drop = () => reject(new TypeError('Failed to fetch'));
      signal.addEventListener('abort', drop);
      hanging.push({ signal, drop });
    });
  async function firstRequest() {
    await expect.poll(() => hanging.length).toBe(1);
    return hanging[0];
  }
  return { link, firstRequest };
}

test('a stalled download ends with its session, as no fault, and frees the list for the next', async () => {
  const { device } = await deviceScene();
  const { link, firstRequest } = silentLink();
  const parts = device.connect(link);
  const session = new AbortController();
  const recheckAccount = vi.fn<() => void>();
  const { owner } = device;
  const syncer = createSyncer({
    ...parts,
    owner,
    resources: keeping(['users']),
    signal: session.signal,
    recheckAccount,
  });
  const refreshing = syncer.refresh();
  const download = await firstRequest();

  session.abort();
  expect(download.signal.aborted).toBe(true);
  await refreshing;
  expect(parts.client.reachability.isOffline()).toBe(false);
  expect(recheckAccount).not.toHaveBeenCalled();
  await device.pull('users');
  expect((await device.stored('users')).rows).toHaveLength(1);
});

test('a call that fails after its user has left does not put the next one offline', async () => {
  const { device } = await deviceScene();
  const { link, firstRequest } = silentLink();
  const { client } = device.connect(link);
  const calling = client.call(accountApi.me);
  const request = await firstRequest();

  await device.signIn();
  request.drop();
  await expect(calling).rejects.toBeInstanceOf(SessionEnded);
  expect(client.reachability.isOffline()).toBe(false);
});
