import { expect, type Page } from '@playwright/test';
import { imageApi } from '#contract/images';
import { noticeApi } from '#contract/notices';
import { pushApi } from '#contract/push';
import { photoOf, picturedReports, uploadFile } from '../support/attachments';
import { designType } from '../support/record-types';
import { startServer } from '../support/server';
import { picture, sessionOf } from '../support/server-scene';
import { startPushService } from '../support/stand-ins/push-service';
import { wakeWorker } from './support/background-sync';
import { test as base } from './support/fixtures';
import { button, expectSync, signIn, visit } from './support/screen';
import { enrol, personButton, pinField, shareDevice, switchUser } from './support/shared';

const test = base.extend({
  async service({}, use) {
    const service = await startPushService();
    await use(service);
    service.close();
  },
  async server({ web, service }, use) {
    const server = await startServer({ web, pushHosts: [service.host] });
    await use(server);
    await server.close();
  },
});

/** A browser would subscribe at its maker's service, so that one call is answered with a subscription at ours. */
async function startBrowser({ profile, service }, office) {
  const page = await profile.start();
  const browser = service.subscribe((await office.must(pushApi.key)).publicKey);
  await page.context().grantPermissions(['notifications']);
  await page.context().addInitScript((subscription) => {
    PushManager.prototype.getSubscription = () => Promise.resolve(null);
    PushManager.prototype.subscribe = () => Promise.resolve({ toJSON: () => subscription });
  }, browser.subscription);
  return { page, received: browser.received };
}

async function turnOn(page: Page, where: string) {
  await visit(page, where);
  await button(page, 'Turn on notifications').click();
  await button(page, 'Turn on notifications').waitFor({ state: 'hidden' });
  await page.getByText('Notifications are on for this device').first().waitFor();
}

async function publish(office) {
  const { url } = await office.must(imageApi.upload, { file: picture });
  const body = {
    title: 'Stop work',
    content: `<p>Gas at gate 2</p><img src="${url}" alt="Map">`,
    type: 1,
    requiresAck: 1,
  };
  await office.must(noticeApi.publish, { params: await office.must(noticeApi.create, { body }) });
}

const shownOn = (page: Page) =>
  page.evaluate(async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ title, body }) => `${title}: ${body}`).toSorted();
  });

/** No protocol can tap a notification, so the worker is given the event. It may not focus a window on that. */
const tap = (page: Page, title: string) =>
  page
    .context()
    .serviceWorkers()
    .at(-1)
    .evaluate(async (wanted) => {
      WindowClient.prototype.focus = () => Promise.resolve();
      const notification = (await self.registration.getNotifications()).find((one) => one.title === wanted);
      self.dispatchEvent(
        Object.assign(new NotificationEvent('notificationclick', { notification }), { waitUntil() {} }),
      );
    }, title);

const storedFiles = (page: Page) =>
  page.evaluate(async () => {
    const settled = (request) =>
      new Promise((done) => request.addEventListener('success', () => done(request.result)));
    const keys = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await settled(indexedDB.open(name));
      if (database.objectStoreNames.contains('reads'))
        keys.push(...(await settled(database.transaction('reads').objectStore('reads').getAllKeys())));
      database.close();
    }
    return keys.filter((key) => key.startsWith('["images"')).length;
  });

test('with no page open, a notice and an assignment are shown and stored, and a tap opens each offline', async ({
  profile,
  service,
  server,
  link,
}) => {
  const office = await sessionOf(server);
  const type = await designType(office, picturedReports);
  const kim = await server.addUser({ username: 'kim', perms: [type.permission('query')] });
  const { page, received } = await startBrowser({ profile, service }, office);
  await signIn(page, kim, '/dashboard');
  await turnOn(page, '/my-notice');
  await expectSync(page, 'Synced');
  // Of the console's origin, but no page of it.
  await page.goto('/icon.svg');

  const photo = photoOf();
  const params = await office.must(type.api.create, { body: { title: 'Pole down', photos: [photo.id] } });
  await uploadFile(office, photo);
  await office.must(type.api.assign, { params, body: { assigneeId: kim.id } });
  await publish(office);
  await expect.poll(() => received).toHaveLength(2);
  for (const message of received)
    await wakeWorker(page, 'ServiceWorker.deliverPushMessage', {
      origin: link.url,
      data: JSON.stringify(message),
    });
  await expect
    .poll(() => shownOn(page))
    .toEqual([expect.stringMatching(/^Assigned to you: Pole down/), 'Stop work: Gas at gate 2']);
  await expect.poll(() => storedFiles(page)).toBe(3);

  link.cut();
  await page.goto('/');
  await expectSync(page, 'Offline');
  await tap(page, 'Assigned to you: Pole down');
  await expect(page.getByRole('heading', { name: 'Pole down' })).toBeVisible();
  await tap(page, 'Stop work');
  await expect(page.getByRole('dialog').getByRole('img', { name: 'Map' })).toHaveJSProperty(
    'naturalWidth',
    1,
  );
});

test('a shared device shows no content, and opens the item once its reader has unlocked', async ({
  profile,
  service,
  server,
  link,
  admin,
}) => {
  const office = await sessionOf(server);
  const kim = await server.addUser({ username: 'kim' });
  const { page, received } = await startBrowser({ profile, service }, office);
  await shareDevice(page, admin);
  await enrol(page, kim, '583920');
  await turnOn(page, '/profile');
  await switchUser(page);

  await publish(office);
  await expect.poll(() => received).toHaveLength(1);
  // As if it had been sent before the server knew that the device is shared.
  const own = { title: 'Stop work', body: 'Gas', userId: kim.id };
  await wakeWorker(page, 'ServiceWorker.deliverPushMessage', {
    origin: link.url,
    data: JSON.stringify({ ...received[0], own }),
  });
  await expect
    .poll(() => shownOn(page))
    .toEqual(['Outpost: An urgent notice is waiting. Open the app to read it.']);

  await tap(page, 'Outpost');
  await personButton(page, 'kim').click();
  await pinField(page).pressSequentially('583920');
  await expect(page.getByRole('dialog')).toContainText('Gas at gate 2');
});
