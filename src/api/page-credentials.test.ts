import { beforeEach, describe, expect, test, vi } from 'vitest';
import { SessionEnded } from './errors';
import { createPageCredentials } from './page-credentials';
import { createRenewal } from './renewal';
import { createVault, openSessionStore } from './vault';

vi.mock('./channel');

beforeEach(() => localStorage.clear());

const pair = (name) => ({ accessToken: `access ${name}`, refreshToken: `refresh ${name}` });
const storedPair = () => ({
  accessToken: localStorage.getItem('access_token'),
  refreshToken: localStorage.getItem('refresh_token'),
});

/** A signed-in device. Its tabs get past the lock at once, as they do when its holder is frozen. */
async function signedIn() {
  const store = openSessionStore(crypto.randomUUID());
  const page = createPageCredentials(store);
  page.begin(pair('first'));
  await page.identify(page.current().signInId, 'ann');

  /** Resolves once another tab's refresh is on its way. */
  const refreshing = () =>
    new Promise((sent) => {
      const transport = () =>
        new Promise((resolve, reject) =>
          sent({
            answer: (name) => (resolve({ data: pair(name) }), outcome),
            refuse: () => (reject(new Error('The refresh token is not valid')), outcome),
          }),
        );
      const renew = createRenewal(transport, createPageCredentials(store), (_name, task) => task());
      const outcome = renew(page.current()).catch((error) => error);
    });
  return { page, vault: createVault(store), refreshing };
}

test('a start gives the worker its copy again if that was lost', async () => {
  const { page } = await signedIn();
  const emptied = openSessionStore(crypto.randomUUID());

  await createPageCredentials(emptied).identify(page.current().signInId, 'ann');

  await expect.poll(() => createVault(emptied).read()).toMatchObject({ ...pair('first'), userId: 'ann' });
});

test('a refreshed pair reaches local storage and the worker’s copy', async () => {
  const { vault, refreshing } = await signedIn();
  await (await refreshing()).answer('second');
  expect(storedPair()).toEqual(pair('second'));
  expect(await vault.read()).toMatchObject({ ...pair('second'), userId: 'ann' });
});

test('a page takes up a pair that the worker refreshed', async () => {
  const { page, vault } = await signedIn();
  await vault.advance({ ...page.current(), ...pair('second'), renewals: 1 });
  expect(await page.latest()).toMatchObject(pair('second'));
  expect(storedPair()).toEqual(pair('second'));
});

test('a refused refresh ends the sign-in as expired', async () => {
  const { page, vault, refreshing } = await signedIn();
  expect(await (await refreshing()).refuse()).toBeInstanceOf(SessionEnded);
  expect([page.current(), await vault.read()]).toEqual([undefined, undefined]);
  expect(localStorage.getItem('end_reason')).toBe('expired');
});

describe.for(['answer', 'refuse'])('when the server is late to %s a refresh', (reply) => {
  test('a newer pair stays', async () => {
    const { vault, refreshing } = await signedIn();
    const late = await refreshing();
    await (await refreshing()).answer('second');
    await (await refreshing()).answer('third');

    expect(await late[reply]('late')).toMatchObject(pair('third'));
    expect(storedPair()).toEqual(pair('third'));
    expect(await vault.read()).toMatchObject(pair('third'));
  });

  test('a sign-out stands', async () => {
    const { page, vault, refreshing } = await signedIn();
    const late = await refreshing();
    await page.end('signed-out');

    expect(await late[reply]('late')).toBeInstanceOf(SessionEnded);
    expect(storedPair()).toEqual({ accessToken: null, refreshToken: null });
    expect(await vault.read()).toBeUndefined();
    expect(localStorage.getItem('end_reason')).toBe('signed-out');
  });

  test('the next user’s sign-in is untouched, and their tokens are not handed to the old request', async () => {
    const { page, vault, refreshing } = await signedIn();
    const late = await refreshing();
    await page.end('signed-out');
    page.begin(pair('of bo'));
    await page.identify(page.current().signInId, 'bo');

    expect(await late[reply]('late')).toBeInstanceOf(SessionEnded);
    expect(storedPair()).toEqual(pair('of bo'));
    expect(await vault.read()).toMatchObject({ ...pair('of bo'), userId: 'bo' });
  });
});

test('a tab that has not heard of a sign-out cannot put the tokens back', async () => {
  const { page, vault } = await signedIn();
  const stale = page.current();
  await page.end('signed-out');
  expect(await vault.adopt(stale)).toBeUndefined();
});
