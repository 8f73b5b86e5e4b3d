import { afterAll, expect, test, vi } from 'vitest';
import { authApi } from '#contract/auth';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { pushApi } from '#contract/push';
import { repairs, poles, workerPerms } from '../../../tests/support/field-work';
import { designType } from '../../../tests/support/record-types';
import { scene } from '../../../tests/support/server-scene';
import { sharedTablet } from '../../../tests/support/shared-tablet';
import { newSubscription, startPushService } from '../../../tests/support/stand-ins/push-service';
import { day, minute, second } from '../../clock';
import { DeliveryError } from '../codes/failures';
import { loadPushKeys } from '../push/keys';
import { isPushService } from '../push/services';
import { createSender } from './sender';

const service = await startPushService();
afterAll(service.close);

async function depot() {
  const pushHosts = [service.host];
  const stage = await scene({ pushHosts });
  const { server, admin } = stage;
  const warnings = [];
  const keys = await loadPushKeys(server);
  /** Another node's sender. */
  const newSender = (settings?) =>
    createSender(
      server,
      { pushHosts, keys, channels: server.channels, ...settings },
      { warn: (text) => warnings.push(text) },
    );
  const send = newSender();

  async function subscriber(username, fields = {}, language = 'en') {
    const person = await stage.signedIn({ username, ...fields });
    const browser = service.subscribe((await person.must(pushApi.key)).publicKey);
    await person.must(
      pushApi.subscribe,
      { body: browser.subscription },
      { headers: { 'accept-language': language } },
    );
    return Object.assign(browser, person);
  }
  async function publish(fields = {}) {
    const params = {
      id: await stage.newNotice('Stop work', { content: '<p>Gas at <b>gate</b> 2</p>', ...fields }),
    };
    await admin.must(noticeApi.publish, { params });
    return params;
  }
  const sendAfter = (ms) => (server.clock.advance(ms), send());
  const rowsOf = (table) => server.db.selectFrom(table).selectAll().execute();
  return { ...stage, warnings, newSender, send, sendAfter, subscriber, publish, rowsOf };
}

test('a notice is pushed once to each recipient, whichever nodes are sending', async () => {
  const { subscriber, publish, newSender, rowsOf } = await depot();
  const [kim, lee, sam] = [
    await subscriber('kim'),
    await subscriber('lee', {}, 'zh-CN'),
    await subscriber('sam'),
  ];
  const { id } = await publish({ targetType: 2, targetUserIds: [kim.id, lee.id] });
  await Promise.all([newSender()(), newSender()(), newSender()()]);

  const own = { title: 'Stop work', body: 'Gas at gate 2', userId: kim.id, resource: 'my-notices', id };
  expect(kim.received).toMatchObject([{ address: `/my-notice?open=${id}`, isUrgent: false, own }]);
  expect(lee.received).toMatchObject([{ neutral: { body: '有新的消息，请打开应用查看。' } }]);
  expect([sam.posts, await rowsOf('deliveries')]).toEqual([0, []]);
});

test('a reminder goes to those who have yet to acknowledge, and nothing goes once it is revoked', async () => {
  const { admin, subscriber, publish, send } = await depot();
  const [kim, lee] = [await subscriber('kim'), await subscriber('lee')];
  const params = await publish({ requiresAck: 1 });
  await send();
  await kim.must(myNoticeApi.acknowledge, { params, body: {} });
  await admin.must(noticeApi.remind, { params });
  await admin.must(noticeApi.revoke, { params: await publish() });
  await send();

  const titles = ({ received }) => received.map(({ own, isUrgent }) => [own.title, isUrgent]);
  expect(titles(kim)).toEqual([['Stop work', true]]);
  expect(titles(lee)).toEqual([
    ['Stop work', true],
    ['Reminder: Stop work', true],
  ]);
});

test('a worker is told of an assignment and of returned work, but not of what they did themselves', async () => {
  const { admin, subscriber, send } = await depot();
  await designType(admin, poles);
  const { api } = await designType(admin, repairs);
  const kim = await subscriber('kim', { perms: workerPerms });
  const create = (assigneeId) =>
    admin.must(api.create, { body: { title: 'Pole down', done: 'Raised', assigneeId } });
  const params = await create(kim.id);
  const takenAway = await create(kim.id);
  await admin.must(api.assign, { params: takenAway, body: { assigneeId: null } });
  await send();
  await kim.must(api.step, { params: { ...params, step: 'finish' }, body: {} });
  await admin.must(api.step, { params: { ...params, step: 'return' }, body: { reason: 'It leans' } });
  await send();

  const address = `/records/repairs/${params.id}`;
  expect(kim.received).toMatchObject([
    { address, own: { title: 'Assigned to you: Pole down', resource: 'records:repairs' } },
    { address, own: { title: 'Returned to you: Pole down', body: 'It leans' } },
  ]);
});

test('a shared device is sent no word of the item, or of whom it is for', async () => {
  const stage = await depot();
  const kim = await stage.subscriber('kim');
  await (await sharedTablet(stage)).enrol(kim);
  const { id } = await stage.publish({ requiresAck: 1 });
  await stage.send();
  const neutral = { title: 'Outpost', body: 'An urgent notice is waiting. Open the app to read it.' };
  expect(kim.received).toEqual([{ address: `/my-notice?open=${id}`, isUrgent: true, neutral }]);
});

test('a failed push is tried again no sooner than the service asks, and in the end given up', async () => {
  const { subscriber, publish, send, sendAfter, rowsOf, warnings } = await depot();
  const [kim, lee] = [await subscriber('kim'), await subscriber('lee')];
  kim.answers.push([429, { 'retry-after': '20' }]);
  lee.answers.push(...Array.from({ length: 20 }, () => [503]));
  await publish();
  await send();
  await sendAfter(10 * second);
  expect([kim.posts, lee.posts]).toEqual([1, 2]);
  await sendAfter(11 * second);
  expect(kim.received).toHaveLength(1);

  for (let tries = 0; tries < 12; tries++) await sendAfter(day / 2);
  expect([lee.posts, await rowsOf('deliveries')]).toEqual([12, []]);
  expect(warnings.at(-1)).toBe(`A delivery failed, and is given up: ${service.host} answered 503`);
});

test('a retry that was set while the clock was ahead does not wait for that date', async () => {
  const { server, subscriber, publish, send, sendAfter } = await depot();
  const kim = await subscriber('kim');
  kim.answers.push([500]);
  await publish();
  server.clock.advance(day);
  await send();
  await sendAfter(-day);
  expect(kim.received).toHaveLength(1);
});

test('a service that does not answer holds up no write and no other push', async () => {
  const { subscriber, publish, send } = await depot();
  const [kim, lee] = [await subscriber('kim'), await subscriber('lee')];
  let answer;
  kim.answers.push(new Promise((resolve) => (answer = resolve)));
  await publish({ targetType: 2, targetUserIds: [kim.id] });
  const sending = send();
  await vi.waitUntil(() => kim.posts, 5000);
  await publish({ targetType: 2, targetUserIds: [lee.id] });
  await vi.waitUntil(() => lee.received.length, 5000);
  answer([201]);
  await sending;
  expect(kim.received).toHaveLength(1);
});

test('a subscription goes when its service disowns it, it is turned off, or its session ends', async () => {
  const { subscriber, publish, send, rowsOf } = await depot();
  const people = [];
  for (const name of ['kim', 'lee', 'sam', 'ana']) people.push(await subscriber(name));
  const [kim, lee, sam, ana] = people;
  kim.answers.push([410]);
  await lee.must(pushApi.unsubscribe);
  await sam.must(authApi.logout, { body: {} });
  await publish();
  await send();
  expect(people.map(({ posts }) => posts)).toEqual([1, 0, 0, 1]);
  expect(await rowsOf('pushSubscriptions')).toMatchObject([{ userId: ana.id }]);
});

test('the server follows no redirect, and posts to no service that has left its list', async () => {
  const { subscriber, publish, send, newSender } = await depot();
  const [kim, elsewhere] = [await subscriber('kim'), service.subscribe('')];
  kim.answers.push([307, { location: elsewhere.subscription.endpoint }]);
  await publish();
  await send();
  await publish();
  await newSender({ pushHosts: [] })();
  expect([kim.posts, elsewhere.posts]).toEqual([1, 0]);
});

test('only HTTPS addresses of listed services count', () => {
  const accepted = [
    'https://fcm.googleapis.com/fcm/send/a',
    'https://updates.push.services.mozilla.com/wpush/v2/a',
    'https://WEB.push.apple.com:443/a',
    'https://push.example.com:8443/a',
  ];
  const refused = [
    'http://fcm.googleapis.com/a',
    'https://fcm.googleapis.com:8443/a',
    'https://fcm.googleapis.com.example.com/a',
    'https://fcm.googleapis.com@example.com/a',
    'https://notpush.apple.com/a',
    'https://push.example.com/a',
    'push',
  ];
  const settings = { pushHosts: ['push.example.com:8443'] };
  expect([...accepted, ...refused].filter((url) => isPushService(url, settings))).toEqual(accepted);
});

test('a subscription that could never be sent to is refused with the reason', async () => {
  const { admin } = await depot();
  const subscribe = async (body) => (await admin.call(pushApi.subscribe, { body })).msg;
  expect(await subscribe(newSubscription(`http://${service.host}/a`).subscription)).toMatch(
    /over HTTPS.*OUTPOST_PUSH_HOSTS/,
  );
  const { endpoint, keys } = service.subscribe('').subscription;
  expect(await subscribe({ endpoint, keys: { ...keys, p256dh: 'B'.repeat(87) } })).toMatch(/not a P-256/);
});

test('a notice still unacknowledged after the set time goes by mail and SMS, once', async () => {
  const { server, signedIn, newUser, publish, changeSetting, sendAfter, newSender } = await depot();
  await changeSetting('notice.escalation-minutes', '5');
  await newUser('lee', { email: 'lee@example.com', mobile: '13800138000' });
  const kim = await signedIn({ username: 'kim' });
  await server.db.updateTable('users').set({ email: 'kim@example.com' }).where('id', '=', kim.id).execute();
  await publish();
  await kim.must(myNoticeApi.acknowledge, { params: await publish({ requiresAck: 1 }), body: {} });
  await changeSetting('notice.escalation-minutes', '0');
  await publish({ requiresAck: 1 });
  await sendAfter(4 * minute);
  expect(server.sent).toEqual([]);

  server.clock.advance(minute);
  const down = { send: () => Promise.reject(new DeliveryError('mail', 'unreachable')) };
  await newSender({ channels: { ...server.channels, EMAIL: down } })();
  await sendAfter(minute);
  await sendAfter(day);
  const text = expect.stringMatching(/^Stop work\s+Gas at gate 2\s+Acknowledge/);
  expect(server.sent).toMatchObject([
    { to: '13800138000', text },
    { to: 'lee@example.com', subject: 'Urgent · 紧急: Stop work', text },
  ]);
});
