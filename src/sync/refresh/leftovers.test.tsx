import { HttpResponse } from 'msw';
import { expect, test, vi } from 'vitest';
import { chatApi } from '#contract/chat';
import { noticeApi } from '#contract/notices';
import { userApi } from '#contract/users';
import { reachability } from '@/api/client';
import { storedReads } from '@/offline/device';
import { gate } from '../../../tests/msw/network';
import { heading, renderApp } from '../../../tests/support/console';
import { everythingStored, expectPill, intercept, office } from '../../../tests/support/console-device';
import { tryNow } from '../lifecycle';

const expectStored = (text) =>
  vi.waitFor(async () => expect(await everythingStored()).toContain(text), 20_000);
const expectGone = (pattern) =>
  vi.waitFor(async () => expect(pattern.exec(await everythingStored())).toBeNull(), 20_000);

const keep = async (key, data) => storedReads.keep(await storedReads.token(), { key, data, seen: 0, at: 0 });

test('a revoked notice leaves no title, text or image, and the others keep theirs', async () => {
  const { admin, kim, publish, newImage } = await office();
  const [doomed, kept] = [await newImage(), await newImage()];
  const params = await publish('Secret title', `<p>Secret text</p><img src="${doomed}">`);
  await publish('Other', `<img src="${kept}">`);
  // The bell reads its page from the server until the first download ends.
  const { opened, open } = gate();
  intercept('/sync/my-notices', () => opened);
  renderApp('/profile', kim);
  await expectStored('Secret text');
  open();
  await expectPill('Synced');
  await expectStored(`["images","${doomed.split('/').at(-1)}"]`);

  await admin.must(noticeApi.revoke, { params });
  await expectGone(new RegExp(`Secret|${doomed.split('/').at(-1)}`));
  await expectStored(`["images","${kept.split('/').at(-1)}"]`);
});

test('a deleted user leaves the stored pages and options, and the log’s pages that name them', async () => {
  const { admin, newUser } = await office();
  const id = await newUser('zebedee');
  renderApp('/profile', admin);
  await expectPill('Synced');
  await keep(['users', 'page', { pageNum: 7 }], { list: [{ id, nickname: 'zebedee' }] });
  await keep(['users', 'options'], [{ value: id, label: 'zebedee' }]);
  await keep(['logs', 'page', 1], { list: [{ recordId: id, label: 'zebedee' }] });
  await keep(['logs', 'page', 2], { list: [{ recordId: 'other', label: 'Unrelated' }] });

  await admin.must(userApi.remove, { params: { ids: id } });
  await expectGone(/zebedee/);
  expect(await everythingStored()).toMatch(/Unrelated.*\["roles","options"\]/);
});

test('what an earlier visit left behind stays while offline, and goes at the next contact', async () => {
  const { kim } = await office();
  renderApp('/profile', kim);
  await expectPill('Synced');
  const mend = intercept('/*', () => HttpResponse.error());
  await tryNow();
  await keep(['my-notices', 'page', 1], { list: [{ content: 'Left behind' }] });
  await keep(['images', 'orphan'], {});
  await tryNow();
  expect(reachability.isOffline()).toBe(true);
  expect(await everythingStored()).toMatch(/orphan.*Left behind/);

  mend();
  await tryNow();
  await expectGone(/orphan|Left behind/);
});

test('a deleted message leaves the stored room', async () => {
  const { admin } = await office();
  const { id } = await admin.must(chatApi.send, { body: { content: 'Regretted' } });
  renderApp('/profile', admin);
  await expectStored('Regretted');
  await admin.must(chatApi.remove, { params: { id } });
  await expectGone(/Regretted/);
});

test('a locked-out user’s filters and tabs go, and those of the device’s other users stay', async () => {
  const { admin, kim } = await office(['sys:user:query']);
  localStorage.setItem(`filters:${kim.id}:users`, '?Mine=Wanted');
  localStorage.setItem('filters:lee:users', '?Mine=Theirs');
  renderApp('/system/user?keywords=Wanted', kim);
  await expectPill('Synced');
  expect(sessionStorage.getItem('tabs')).toContain('Wanted');

  await admin.must(userApi.setStatus, { params: { id: kim.id }, query: { status: 0 } });
  await heading('Sign in');
  await expectGone(/Wanted|"kim"/);
  expect(await everythingStored()).toContain('Theirs');
});
