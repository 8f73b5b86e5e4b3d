import { expect, onTestFinished, test, vi } from 'vitest';
import { userApi } from '#contract/users';
import { users } from '../support/device/changes';
import { byId } from '../support/device/device';
import { lost } from '../support/device/link';
import { deviceScene } from '../support/device/scene';

/** A tab that lists users, among them Kim, over a link that the test can replace. */
async function tabOnKim() {
  const stage = await deviceScene();
  const id = await stage.newUser('kim');
  const network = { link: stage.wire };
  const tab = stage.device.openTab(['users'], (url, init) => network.link(url, init));
  onTestFinished(() => tab.close());
  await tab.refresh();
  return { ...stage, id, network, tab, kim: async () => byId(await tab.read('users'))[id] };
}

/** Keeps a form's wait for its verdict from running out on a slow machine. */
function stopTimers() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('a form hears "saved" only once the server has the change, and a conflict with both values', async () => {
  const { tab, kim, id, userOf } = await tabOnKim();
  stopTimers();
  const firstSeen = await kim();

  expect(await tab.submit([users.edit(firstSeen, { nickname: 'One' })])).toEqual([{ kind: 'saved' }]);
  expect(await userOf(id)).toMatchObject({ nickname: 'One' });
  expect(await tab.submit([users.edit(firstSeen, { nickname: 'Two' })])).toMatchObject([
    { kind: 'parked', parked: { conflicts: ['nickname'], current: { nickname: 'One' } } },
  ]);
});

test('with the server away a change is queued and shown as waiting, then sent by the tab’s own timer', async () => {
  const { tab, kim, network, wire } = await tabOnKim();
  network.link = lost;
  expect(await tab.submit([users.edit(await kim(), { nickname: 'Kim Lee' })])).toEqual([{ kind: 'queued' }]);
  expect(await kim()).toMatchObject({
    nickname: 'Kim Lee',
    pending: { action: 'update' },
    saved: { nickname: 'kim' },
  });

  network.link = wire;
  await expect.poll(() => tab.entries()).toEqual([]);
  await expect.poll(async () => 'saved' in (await kim())).toBe(false);
  expect((await kim()).nickname).toBe('Kim Lee');
});

test('a read that began before a change was confirmed does not take it off the screen', async () => {
  const { admin, tab, kim, id, network, wire } = await tabOnKim();
  await admin.must(userApi.update, { params: { id }, body: { mobile: '13800000000' } });
  stopTimers();
  let verdicts;
  network.link = async (url, init) => {
    if (init.method !== 'GET') return wire(url, init);
    if (verdicts) return lost();
    const oldAnswer = await wire(url, init);
    verdicts = await tab.submit([users.edit(await kim(), { nickname: 'Kim Lee' })]);
    return oldAnswer;
  };
  await tab.refresh();

  expect(verdicts).toEqual([{ kind: 'saved' }]);
  expect(await kim()).toMatchObject({ mobile: '13800000000', nickname: 'Kim Lee', pending: undefined });
});

test('a read that began before a wipe is not stored', async () => {
  const { device, wire } = await deviceScene();
  const { pull } = device.connect((url, init) => device.storedReads.wipe().then(() => wire(url, init)));
  await pull('users');
  expect(await device.stored('users')).toEqual({ head: undefined, rows: [] });
});
