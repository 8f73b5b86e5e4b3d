import { expect, type Page } from '@playwright/test';
import { type Account, button, drawer, field, heading, signIn, submitSignIn } from './screen';

// A shared device, as its people use it.

export const pinField = (page: Page) => page.getByLabel('PIN', { exact: true });

/** Someone's button on the lock screen. Its text also has their counts. */
export const personButton = (page: Page, name: string) =>
  page.getByRole('listitem').filter({ hasText: name }).getByRole('button');

export const expectLocked = (page: Page) => expect(heading(page, 'Who is working?')).toBeVisible();
const expectConsole = (page: Page) => expect(page.getByLabel(/^Sync: /)).toBeVisible();

export async function choosePin(page: Page, pin: string) {
  for (const title of ['Choose a PIN', 'Enter it once more']) {
    await heading(page, title).waitFor();
    await pinField(page).fill(pin);
    await button(page, 'Continue').click();
  }
  await expectConsole(page);
}

/** On the Devices page. The administrator is then asked for a PIN. */
export async function shareFromDevicesPage(page: Page, name = 'Tablet 7') {
  await button(page, 'This device').click();
  const panel = drawer(page, 'This device');
  await field(panel, 'Its name').fill(name);
  await button(panel, 'Share this device').click();
  await heading(page, 'Choose a PIN').waitFor();
}

/** Makes the browser a shared device that nobody uses yet. */
export async function shareDevice(page: Page, admin: Account) {
  await signIn(page, admin, '/system/device');
  await shareFromDevicesPage(page);
  await button(page, 'Cancel and sign out').click();
  await expectLocked(page);
}

/** From the lock screen to their console. */
export async function enrol(page: Page, account: Account, pin: string) {
  await button(page, 'Sign in with a password').click();
  await submitSignIn(page, account);
  await choosePin(page, pin);
}

export async function unlock(page: Page, name: string, pin: string) {
  await personButton(page, name).click();
  await pinField(page).pressSequentially(pin);
  await expectConsole(page);
}

export async function switchUser(page: Page) {
  await page.getByRole('button', { name: /^(Lock or s|S)witch user$/ }).click();
  await expectLocked(page);
}

/** Every key and value in every store of the page's origin, as text. Bytes come in each way that text could hide in them. */
export const everythingStored = (page: Page) =>
  page.evaluate(async () => {
    const found = [document.cookie, location.href, JSON.stringify(history.state), window.name];
    function add(value) {
      if (value instanceof ArrayBuffer || ArrayBuffer.isView(value))
        found.push(...['utf-8', 'utf-16le'].map((encoding) => new TextDecoder(encoding).decode(value)));
      else if (value instanceof Map) [...value].forEach(add);
      else if (value instanceof Object) Object.entries(value).flat().forEach(add);
      else found.push(String(value));
      if (
        typeof value === 'string' &&
        /^([\d+/A-Za-z]{4})+([\d+/A-Za-z]{2}==|[\d+/A-Za-z]{3}=)?$/.test(value)
      )
        found.push(atob(value));
    }
    const settled = (request) =>
      new Promise((done) => request.addEventListener('success', () => done(request.result)));

    add([localStorage, sessionStorage]);
    for (const { name } of await indexedDB.databases()) {
      const database = await settled(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        for (const method of ['getAllKeys', 'getAll'])
          add(await settled(database.transaction(store).objectStore(store)[method]()));
      database.close();
    }
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys())
        found.push(request.url, await (await cache.match(request)).text());
    }
    for await (const entry of (await navigator.storage.getDirectory()).values())
      found.push(entry.name, await (await entry.getFile()).text());
    return found.join('\n');
  });
