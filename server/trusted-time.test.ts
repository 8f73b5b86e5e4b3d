import { expect, test, vi } from 'vitest';
import { chatApi } from '#contract/chat';
import { configApi } from '#contract/config';
import { scene, sessionOf } from '../tests/support/server-scene';
import { day } from './clock';
import { countOf } from './db/paging';
import { removeExpired } from './housekeeping/schedule';
import { clockDoubt, timeKeeper } from './trusted-time';

const tables = ['auditLog', 'sessions', 'receipts', 'revisions', 'images', 'chatMessages'];

/** A server with something in each of those tables, whose clock then jumps 400 days ahead. */
async function afterJump() {
  const { server, admin, newImage, changeSetting } = await scene();
  await changeSetting('chat.retention-days', '30');
  await newImage();
  await admin.must(chatApi.send, { body: { content: 'Hello' } }, { headers: { 'idempotency-key': 'a' } });
  server.clock.advance(400 * day);
  const counts = () => Promise.all(tables.map((table) => countOf(server.db.selectFrom(table))));
  return { server, admin, counts };
}

test('a jump removes nothing, through writes, a restart and the clock’s return, and the server says why', async () => {
  const { server, admin, counts } = await afterJump();
  const late = await sessionOf(server);
  await late.must(configApi.create, { body: { configName: 'a', configKey: 'a', configValue: '1' } });
  await server.restart();
  const warn = vi.spyOn(server.app.log, 'warn');
  const [entries, ...others] = await counts();

  expect(await late.call(configApi.refresh)).toMatchObject({
    status: 400,
    msg: expect.stringContaining('held back'),
  });
  expect((await late.call(configApi.refresh, {}, { headers: { 'accept-language': 'zh-CN' } })).msg).toContain(
    '清理已暂缓',
  );
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('held back'));
  expect(await late.must(configApi.clock)).toMatchObject({ trustedTime: expect.any(String) });
  expect(await counts()).toEqual([entries + 2, ...others]);

  server.clock.advance(-400 * day);
  await admin.must(configApi.refresh);
  expect(await admin.must(configApi.clock)).toMatchObject({ trustedTime: null });
  expect(await counts()).toEqual([entries + 3, ...others]);
});

test('a clock is confirmed only by one that agrees with it, and the clean-up then goes by it', async () => {
  const { server, counts } = await afterJump();
  const admin = await sessionOf(server);
  const confirm = (time) =>
    admin.call(configApi.confirmClock, { body: { time: new Date(time).toISOString() } });

  expect(await confirm(Date.now())).toMatchObject({ status: 400 });
  expect(await confirm(server.clock.now())).toMatchObject({ status: 200 });
  await removeExpired(server);
  expect(await counts()).toEqual([3, 1, 0, 1, 0, 0]);
});

test('unconfirmed, a gap closes as the server runs, and no faster on two nodes', async () => {
  const { server } = await scene();
  const start = server.clock.now();
  let ranMs = 0;
  const nodes = [timeKeeper(() => ranMs), timeKeeper(() => ranMs)];
  const gaps = [];
  for (; ranMs <= 10 * day; ranMs += day) {
    const now = start + 10.25 * day + ranMs;
    for (const keepTime of nodes) await keepTime(server.db, now);
    const doubt = await clockDoubt(server.db, now);
    gaps.push(doubt ? Math.round((doubt.now - doubt.trusted) / day) : 0);
  }
  expect(gaps).toEqual([10, 9, 8, 7, 6, 5, 4, 3, 0, 0, 0]);
});
