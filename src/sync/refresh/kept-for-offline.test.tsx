import { Blob as NodeBlob } from 'node:buffer';
import { expect, test, vi } from 'vitest';
import { batchable } from '#contract/batchable';
import { imageIdOf } from '#contract/images';
import { sources } from '@/manage/registry';
import { storedReads } from '@/offline/device';
import { gate, recordRequests } from '../../../tests/msw/network';
import { renderApp } from '../../../tests/support/console';
import {
  everythingStored,
  expectPill,
  intercept,
  office,
  openSyncPanel,
  pillText,
  refusal,
  refuseToStore,
} from '../../../tests/support/console-device';
import { holdImage } from '../images/images';
import { tryNow } from '../lifecycle';

async function withIllustratedNotice() {
  const stage = await office();
  const url = await stage.newImage();
  await stage.publish('Map', `<img src="${url}">`);
  const key = ['images', imageIdOf(url)];
  return { ...stage, storedImage: async () => (await storedReads.find(key))?.data };
}

test.for([
  ['a notice’s image', '/files/*', 'image/png'],
  ['a dictionary', '/dicts/gender/items', 'Female'],
  ['a form’s options', '/roles/options', '["roles","options"]'],
])('the pill is not Synced until %s is stored', async ([, path, sign]) => {
  const { admin } = await withIllustratedNotice();
  const { opened, open } = gate();
  intercept(path, () => opened);
  const { user } = renderApp('/profile', admin);

  const panel = await openSyncPanel(user);
  await vi.waitFor(() => expect(panel.textContent.match(/Not complete yet/g)).toHaveLength(1), 20_000);
  expect(panel).toHaveTextContent('form optionsNot complete yet');
  expect(pillText()).toBe('Preparing for offline');
  open();
  await expectPill('Synced');
  expect(await everythingStored()).toContain(sign);
});

test.for([
  ['an image', /^\["images"/, 'image/png'],
  // Not a label, which the list of items holds as well.
  ['a dictionary', /^dict_cache/, '"read":{"data":[{'],
  ['a form’s options', /^\["roles","options"/, '["roles","options"]'],
  ['the chat', /^\["chat"/, '["chat","room"]'],
  ['the account', /^\["account"/, '["account"]'],
])('the pill tells when %s cannot be stored, and it is stored later', async ([, keys, sign]) => {
  const { admin } = await withIllustratedNotice();
  const mend = refuseToStore(keys, 'UnknownError');
  renderApp('/profile', admin);
  await expectPill('Not up to date');
  expect(await everythingStored()).not.toContain(sign);

  mend();
  await expectPill('Synced');
  expect(await everythingStored()).toContain(sign);
});

test.for([
  ['QuotaExceededError', /Free some space.*Do not clear/],
  ['UnknownError', /This browser cannot store data/],
])('the panel explains a %s', async ([name, hint]) => {
  const { kim } = await withIllustratedNotice();
  refuseToStore(/^\["images"/, name);
  const { user } = renderApp('/profile', kim);
  await expectPill('Not up to date');
  expect(await openSyncPanel(user)).toHaveTextContent(hint);
});

test('an image that the server fails to send is asked for again, and stored as bytes', async () => {
  const { kim, storedImage } = await withIllustratedNotice();
  const mend = intercept('/files/*', refusal(500));
  renderApp('/profile', kim);
  await expectPill('Not up to date');

  mend();
  await expectPill('Synced');
  const { bytes, type } = await storedImage();
  expect([Object.prototype.toString.call(bytes), type]).toEqual(['[object ArrayBuffer]', 'image/png']);
});

test.for(['/chat/messages', '/dicts', '/roles/options'])(
  'the pill tells while the server fails to renew %s',
  async (path) => {
    const { admin } = await office();
    renderApp('/profile', admin);
    await expectPill('Synced');
    const mend = intercept(path, refusal(500));
    await tryNow();
    await expectPill('Not up to date');
    mend();
    await expectPill('Synced');
  },
);

test('an image that the server no longer has does not keep the pill waiting', async () => {
  const { kim, storedImage } = await withIllustratedNotice();
  intercept('/files/*', refusal(404));
  renderApp('/profile', kim);
  await expectPill('Synced');
  expect(await storedImage()).toBeUndefined();
});

test('an image that 2.0.0 stored as a file opens without a request', async () => {
  const { kim } = await office();
  renderApp('/profile', kim);
  await expectPill('Synced');
  const data = new NodeBlob(['pixels'], { type: 'image/png' });
  await storedReads.keep(await storedReads.token(), { key: ['images', 'old'], data, seen: 0, at: 0 });
  const requests = recordRequests();

  expect(await (await holdImage('old')).text()).toBe('pixels');
  expect(requests.lines().filter((line) => line.includes('/files'))).toEqual([]);
});

test('what forms keep of other lists can be read in a batch, so that a write costs a device one request', async () => {
  renderApp('/profile', (await office()).admin);
  await expectPill('Synced');
  const { lines } = recordRequests();
  const reads = sources.getState().flatMap(({ formReads = [] }) => formReads);
  for (const { resource, refetch } of reads) if (resource !== 'profile') await refetch();

  const paths = lines().map((line) => line.replace('GET ', ''));
  expect(paths).toContain('/roles/options');
  expect(paths.filter((path) => !batchable.test(path) && !path.startsWith('/batch'))).toEqual([]);
});
