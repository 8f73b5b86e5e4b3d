import { expect, type Locator, type Page } from '@playwright/test';
import type { Link } from './link';

// The console as a user finds it: by role and name.

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) => scope.getByRole('button', { name, exact: true });
export const field = (scope: Scope, name: string) => scope.getByRole('textbox', { name, exact: true });
export const heading = (scope: Scope, name: string) => scope.getByRole('heading', { name, exact: true });
export const drawer = (page: Page, name: string) => page.getByRole('dialog', { name, exact: true });
export const row = (page: Page, text: string) => page.getByRole('row').filter({ hasText: text });
export const toast = (page: Page, text: string) =>
  page.locator('[data-toasts]').getByText(text, { exact: true });

export const keptOnDevice = 'Saved on this device. It will sync later.';

/** Found by its label, since an open drawer hides the header's roles. */
const pill = (page: Page) => page.getByLabel(/^Sync: /);

/** Waits for the header's pill to read, say, "Synced" or "Offline · 2 unsent". */
export const expectSync = (page: Page, state: string) => expect(pill(page)).toHaveText(state);

export async function openSyncPanel(page: Page) {
  await pill(page).click();
  return drawer(page, 'Sync');
}

export interface Account {
  username: string;
  password: string;
}

export async function submitSignIn(page: Page, { username, password }: Account) {
  await field(page, 'Username').fill(username);
  await field(page, 'Password').fill(password);
  await button(page, 'Sign in').click();
}

/** Opens a path of the console, such as /system/user, and waits until the device is ready to go offline. */
export async function openTab(page: Page, path: string) {
  await page.goto(`/#${path}`);
  await expectSync(page, 'Synced');
  return page;
}

/** `openTab`, by way of the sign-in page. */
export async function signIn(page: Page, account: Account, path = '/dashboard') {
  await page.goto(`/#${path}`);
  await submitSignIn(page, account);
  // The first sign-in stores the whole console, which on a busy machine outlasts any other wait.
  await expect(pill(page)).toHaveText('Synced', { timeout: 60_000 });
}

/** Returns the question that follows. */
export async function askToSignOut(page: Page) {
  await button(page, 'Account').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  return page.getByRole('alertdialog');
}

export const signOut = async (page: Page) => button(await askToSignOut(page), 'Sign out').click();

/** Moves to another page without loading the document again, as a link does. */
export const visit = (page: Page, path: string) =>
  page.evaluate((hash) => void (location.hash = hash), `#${path}`);

/** Tells the page that the network is back, which spares a test the timers that would find that out. */
export const wake = (page: Page) => page.evaluate(() => void dispatchEvent(new Event('online')));

export async function fill(form: Locator, values: Record<string, string>) {
  for (const [name, value] of Object.entries(values)) await field(form, name).fill(value);
}

async function pick(form: Locator, name: string, option: string) {
  await form.getByRole('combobox', { name }).click();
  await form.getByRole('option', { name: option }).click();
}

/** Picks an item of the menu in the row of that name. */
export async function chooseFor(page: Page, name: string, item: string) {
  await button(page, `More for ${name}`).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

/** Saves, and waits for the form to close. */
export async function save(form: Locator) {
  await button(form, 'Save').click();
  await expect(form).toBeHidden();
}

/** Opens the form of the row of that name and types in it. */
export async function startEditing(page: Page, name: string, values: Record<string, string>) {
  await button(page, `Edit ${name}`).click();
  const form = page.getByRole('dialog', { name: /^Edit / });
  await fill(form, values);
  return form;
}

export const edit = async (page: Page, name: string, values: Record<string, string>) =>
  save(await startEditing(page, name, values));

export async function addDepartment(page: Page, name: string, code: string) {
  await button(page, 'Add department').click();
  const form = drawer(page, 'Add department');
  await fill(form, { Name: name, Code: code });
  await save(form);
}

export async function startNewUser(page: Page, username: string, name: string, department: string) {
  await button(page, 'Add user').click();
  const form = drawer(page, 'Add user');
  await fill(form, { Username: username, Name: name });
  await pick(form, 'Department', department);
  await form.getByRole('checkbox', { name: 'Staff' }).check();
  return form;
}

export const addUser = async (...args: Parameters<typeof startNewUser>) => save(await startNewUser(...args));

/** Cuts the link, and waits until the page has noticed. */
export async function goOffline(page: Page, link: Link) {
  link.cut();
  await page.evaluate(() => void dispatchEvent(new Event('offline')));
  await expect(pill(page)).toContainText('Offline');
}

export async function goOnline(page: Page, link: Link) {
  link.mend();
  await wake(page);
}

/** Waits, on the dashboard, until the tab hears what the server pushes. */
export const expectLive = (page: Page, people = 1) =>
  expect(page.getByRole('region', { name: 'People online' })).toHaveText(`People online${people}Live`);

/** Sets preferences as another tab would. The page must be open. */
export const prefer = (page: Page, preferences: Record<string, string>) =>
  page.evaluate((values) => {
    for (const [name, value] of Object.entries(values)) localStorage.setItem(name, value);
    dispatchEvent(new StorageEvent('storage'));
  }, preferences);
