import { screen } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, onTestFinished, test, vi } from 'vitest';
import { chatApi } from '#contract/chat';
import { credentials } from '@/api/client';
import { day } from '../../../server/clock';
import { transact } from '../../../server/db/transaction';
import { removeExpired } from '../../../server/housekeeping/schedule';
import { findMessage, insertMessage } from '../../../server/modules/chat/store';
import { api, network, recordRequests } from '../../../tests/msw/network';
import { otherVendor } from '../../../tests/msw/other-vendor';
import { backEnd, heading, renderApp } from '../../../tests/support/console';
import { keepRoom, useRoom } from './keeper';

/** A keeper that has caught up with "1", "2" and so on, and hears only what the test hands it. */
async function keeping(count) {
  const { server, admin, changeSetting } = await backEnd();
  const sender = { id: 'someone', nickname: 'Someone' };
  let said = 0;
  async function say(more = 1) {
    const ids = await transact(server, async (tx) =>
      Array.from({ length: more }, () => insertMessage(tx, { sender, content: String(++said) })),
    );
    return findMessage(server.db, ids.at(-1) ?? '');
  }
  await say(count);

  const life = new AbortController();
  credentials.begin(admin);
  onTestFinished(async () => {
    life.abort();
    network.events.removeAllListeners();
    await credentials.end('signed-out');
  });
  const keeper = keepRoom(life.signal);
  await keeper.catchUp();
  return { server, admin, changeSetting, keeper, say, requests: recordRequests() };
}

const held = () => useRoom.getState().read.data.list;
const texts = () => held().map(({ content, removedBy }) => removedBy ?? content);
const expectTexts = (expected) => vi.waitFor(() => expect(texts()).toEqual(expected), 20_000);

test('the next push needs no request, a repeated one changes nothing, and a skipped one is fetched', async () => {
  const { keeper, say, requests } = await keeping(1);
  const second = await say();
  keeper.hear(second);
  keeper.hear(second);
  await expectTexts(['1', '2']);
  expect(requests.lines()).toEqual([]);

  keeper.hear(await say(2));
  await expectTexts(['1', '2', '3', '4']);
  expect(requests.lines()).toHaveLength(1);
});

test('a gap brings the removals in what was scrolled back to, and passes over earlier ones', async () => {
  const { server, admin, keeper } = await keeping(300);
  useRoom.setState({ isBrowsing: true });
  await keeper.loadEarlier();
  const doomed = await server.db
    .selectFrom('chatMessages')
    .select('id')
    .where('position', 'in', [7, 52])
    .execute();
  for (const params of doomed) await admin.must(chatApi.remove, { params });

  await keeper.catchUp();
  expect([held().length, ...texts().slice(0, 3)]).toEqual([250, '51', 'moderator', '53']);
});

test('after a gap longer than the device keeps, the room starts again at the newest without a hole', async () => {
  const { keeper, say } = await keeping(5);
  await say(250);
  await keeper.catchUp();
  expect([texts()[0], texts().at(-1)]).toEqual(['56', '255']);
  await keeper.loadEarlier();
  await keeper.loadEarlier();
  expect(texts()).toEqual(Array.from({ length: 255 }, (_, at) => String(at + 1)));
});

test('after the server is restored to an earlier day, the room shows the server’s history', async () => {
  const { server, keeper, say } = await keeping(3);
  await server.db.deleteFrom('chatMessages').where('position', '>', 1).execute();
  await say(3);
  await keeper.catchUp();
  expect(texts()).toEqual(['1', '4', '5', '6']);
});

test('another vendor’s server is not asked for a room, even if its routes name one', async () => {
  const vendor = otherVendor();
  const data = [{ path: '/chat', component: 'chat/index', meta: { title: 'Talk' } }];
  network.resetHandlers(
    http.get(api('/menus/routes'), () => HttpResponse.json({ code: '00000', data, msg: '' })),
    ...vendor.handlers,
  );
  const requests = recordRequests();
  renderApp('/chat', vendor.tokens());

  await heading('This server has no chat room');
  expect(screen.getByRole('navigation', { name: 'Menu' })).not.toHaveTextContent('Talk');
  expect(requests.lines().filter((line) => line.includes('/chat'))).toEqual([]);
});

test('messages that have expired leave the device, also when none is left', async () => {
  const { server, keeper, say, changeSetting } = await keeping(0);
  await changeSetting('chat.retention-days', '7');
  const sender = { id: 'someone', nickname: 'Someone' };
  const time = Date.now() - 8 * day;
  await transact(server, async (tx) => insertMessage(tx, { sender, content: 'old', time }));
  await say();
  await keeper.catchUp();
  expect(texts()).toEqual(['old', '1']);

  await removeExpired(server);
  await keeper.catchUp();
  expect(texts()).toEqual(['1']);

  await server.db.updateTable('chatMessages').set({ createTime: time }).execute();
  await removeExpired(server);
  await keeper.catchUp();
  expect(texts()).toEqual([]);
  keeper.hear(await say());
  await expectTexts(['2']);
});
