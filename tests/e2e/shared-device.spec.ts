import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { deviceApi } from '#contract/devices';
import { userApi } from '#contract/users';
import { downloadFile, picturedReports } from '../support/attachments';
import { designType } from '../support/record-types';
import { sessionOf } from '../support/server-scene';
import { askedFor, fireSync } from './support/background-sync';
import { addPhoto, startReport } from './support/fault-reports';
import { test } from './support/fixtures';
import { expectStoredUser } from './support/records';
import {
  askToSignOut,
  button,
  drawer,
  edit,
  expectSync,
  field,
  goOffline,
  goOnline,
  heading,
  openSyncPanel,
  row,
  save,
  signIn,
  startEditing,
  submitSignIn,
  visit,
  wake,
} from './support/screen';
import {
  choosePin,
  enrol,
  everythingStored,
  expectLocked,
  personButton,
  pinField,
  shareDevice,
  shareFromDevicesPage,
  switchUser,
  unlock,
} from './support/shared';

const pins = { Ana: '583920', Bo: '904471' };

async function depot(server) {
  const office = await sessionOf(server);
  const type = await designType(office, picturedReports);
  const perms = ['query', 'add', 'edit'].map(type.permission);
  async function hire(nickname: string) {
    const account = await server.addUser({ username: nickname.toLowerCase(), perms });
    await office.must(userApi.update, { params: { id: account.id }, body: { nickname } });
    return account;
  }
  const reports = async () => (await office.must(type.api.page)).list;
  return { office, type, reports, people: { Ana: await hire('Ana'), Bo: await hire('Bo') } };
}

async function enrolBoth(page: Page, people) {
  for (const [name, pin] of Object.entries(pins)) {
    await enrol(page, people[name], pin);
    await expectSync(page, 'Synced');
    await switchUser(page);
  }
}

async function reportWithPhoto(page: Page, title: string) {
  const form = await startReport(page, title);
  await addPhoto(form);
  await save(form);
}

test('two people change shift with no server, and the lock screen carries their work in: accepted, refused and disabled', async ({
  profile,
  server,
  admin,
}) => {
  test.slow();
  const { office, type, people, reports } = await depot(server);
  let page: Page;
  /** Quits the browser's process, and starts another on the same disk. */
  async function restart() {
    page = await profile.start();
    await page.goto('/');
  }
  const written = async () =>
    (
      await server.db
        .selectFrom('auditLog')
        .selectAll()
        .where('resource', '=', type.resource)
        .where('reason', 'is', null)
        .execute()
    )
      .map(
        ({ nickname, recordName, deviceName }) => `${nickname}, ${JSON.parse(recordName).en}, ${deviceName}`,
      )
      .toSorted();

  /** Ana and then Bo each report a fault with the server stopped. It returns, after `meanwhile`, with nobody unlocked. */
  async function shifts(number: number, meanwhile = async () => {}) {
    await server.stop();
    await restart();
    await unlock(page, 'Ana', pins.Ana);
    await reportWithPhoto(page, `Pole ${number}`);
    await switchUser(page);
    await restart();
    await expect(personButton(page, 'Ana')).toContainText('2 unsent');
    await unlock(page, 'Bo', pins.Bo);
    await save(await startReport(page, `Mast ${number}`));
    await switchUser(page);
    await page.getByText(/^No signal/).waitFor();
    const { y } = await personButton(page, 'Ana').boundingBox();
    await meanwhile();
    await server.listen();
    await restart();
    await expect.poll(async () => (await reports()).map(({ title }) => title)).toContain(`Mast ${number}`);
    await expect(personButton(page, 'Bo')).not.toContainText('unsent');
    // A name that moved with the state of the link would lose a tap, or give it to a colleague.
    expect(await personButton(page, 'Ana').boundingBox()).toMatchObject({ y });
  }
  async function expectPhotoOf(title: string) {
    const files = async () => (await reports()).find((report) => report.title === title)?.attachments ?? {};
    await expect.poll(async () => Object.values(await files())).toMatchObject([{ arrived: true }]);
    expect((await downloadFile(office, Object.keys(await files())[0])).length).toBeGreaterThan(0);
  }

  page = await profile.start();
  await shareDevice(page, admin);
  await enrolBoth(page, people);

  await shifts(1);
  await expectPhotoOf('Pole 1');
  expect(await written()).toEqual(['Ana, Pole 1, Tablet 7', 'Bo, Mast 1, Tablet 7']);

  const makeTitlesUnique = () =>
    designType(office, {
      ...picturedReports,
      fields: picturedReports.fields.map((one) => (one.id === 'title' ? { ...one, unique: true } : one)),
    });
  await shifts(2, async () => {
    await makeTitlesUnique();
    await office.must(type.api.create, { body: { title: 'Pole 2' } });
  });
  await expect(personButton(page, 'Ana')).toContainText('2 need them');
  await server.stop();
  await restart();
  await unlock(page, 'Ana', pins.Ana);
  const panel = await openSyncPanel(page);
  await expect(panel).toContainText('Another fault report has this title');
  await button(panel, 'Fix').click();
  const form = page.getByRole('dialog', { name: /fault report/ });
  await field(form, 'Title').fill('Pole 2b');
  await save(form);
  await server.listen();
  await restart();
  await expectPhotoOf('Pole 2b');

  const setStatus = (status) =>
    office.must(userApi.update, { params: { id: people.Ana.id }, body: { status } });
  await shifts(3, () => setStatus(0));
  await expect(personButton(page, 'Ana')).toContainText(/Needs their password.*2 need them/);
  expect((await reports()).map(({ title }) => title)).not.toContain('Pole 3');
  await setStatus(1);
  await restart();
  await enrol(page, people.Ana, pins.Ana);
  await expectPhotoOf('Pole 3');
  expect((await written()).filter((line) => line.includes('Tablet'))).toEqual([
    ...['1', '2b', '3'].map((number) => `Ana, Pole ${number}, Tablet 7`),
    ...['1', '2', '3'].map((number) => `Bo, Mast ${number}, Tablet 7`),
  ]);
});

test('with a person locked out, no store holds anything of theirs, an open form survives, and the worker carries', async ({
  profile,
  server,
  link,
  admin,
}) => {
  const { office, type, people, reports } = await depot(server);
  await office.must(type.api.create, { body: { title: 'Quokka substation' } });
  const page = await profile.start();
  await shareDevice(page, admin);

  // Read on the link, since the browser does not always keep a response's body.
  const signingIn = link.catchNext(/auth\/login/).then(async ({ reachServer, answer }) => {
    const reply = await reachServer();
    answer(reply);
    return JSON.parse(String(reply.body));
  });
  await enrol(page, people.Ana, pins.Ana);
  const { accessToken, refreshToken, signOutToken } = (await signingIn).data;
  await expectSync(page, 'Synced');
  await goOffline(page, link);
  await reportWithPhoto(page, 'Wombat pole');
  await page.getByRole('main').getByRole('searchbox').fill('quokka');
  await expect(page).toHaveURL(/quokka/);
  await expect(page.getByRole('main').getByText('Quokka substation').first()).toBeVisible();
  await button(page, 'Add fault report').first().click();
  const form = drawer(page, 'Add fault report');
  await field(form, 'Title').fill('Numbat draft');
  await switchUser(page);

  const stored = await everythingStored(page);
  expect(stored).toContain('Ana');
  const secrets = [
    accessToken,
    refreshToken,
    signOutToken,
    'Quokka',
    'quokka',
    'Wombat',
    'Numbat',
    'snapped',
    pins.Ana,
  ];
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await personButton(page, 'Ana').click();
  await pinField(page).pressSequentially(pins.Bo);
  await expect(page.getByRole('alert')).toHaveText('That PIN is wrong.');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  for (const digit of pins.Ana) await button(page, digit).click();
  await expect(field(form, 'Title')).toHaveValue('Numbat draft');

  // Closed while she is unlocked.
  await expect.poll(() => askedFor(page)).toHaveLength(1);
  const [tag = ''] = await askedFor(page);
  const blank = await page.context().newPage();
  await page.close();
  link.mend();
  await fireSync(blank, link.url, tag);
  const files = async () => (await reports()).flatMap(({ attachments = {} }) => Object.values(attachments));
  await expect.poll(files).toMatchObject([{ arrived: true }]);
});

test('two tabs lock and switch together, idling locks, and a retired device wipes itself', async ({
  page,
  context,
  server,
  admin,
}) => {
  const { office, people } = await depot(server);
  await shareDevice(page, admin);
  await enrolBoth(page, people);
  const expectUser = async (tab: Page, username: string) => {
    await button(tab, 'Account').click();
    await expect(tab.getByRole('menu')).toContainText(username);
    await tab.keyboard.press('Escape');
  };

  await unlock(page, 'Ana', pins.Ana);
  for (const name of ['Fault reports', 'Home']) {
    await page.getByRole('navigation', { name: 'Menu' }).getByRole('link', { name }).click();
    await expect(page).toHaveTitle(new RegExp(name));
  }
  await page.goBack();
  await expect(page).toHaveURL(/faults$/);
  await page.goForward();
  const other = await context.newPage();
  await other.clock.install();
  await other.goto('/');
  await expectUser(other, 'ana');
  await button(other, 'Lock').click();
  await expect(heading(other, 'Ana')).toBeVisible();
  await expectLocked(page);
  await unlock(page, 'Bo', pins.Bo);
  await expectUser(other, 'bo');
  await page.goBack();
  await expect(page).toHaveURL(/dashboard$/);

  await other.clock.fastForward('05:01');
  await page.getByRole('heading', { name: /^(Bo|Who is working\?)$/ }).waitFor();
  await other.getByRole('heading', { name: /^(Bo|Who is working\?)$/ }).waitFor();

  const [{ id }] = (await office.must(deviceApi.page)).list;
  await office.must(deviceApi.retire, { params: { id } });
  await wake(page);
  for (const tab of [page, other]) await expect(heading(tab, 'Sign in')).toBeVisible();
  // The tab that did not wipe may still be reloading.
  await expect(async () => expect(await everythingStored(page)).not.toContain(people.Ana.id)).toPass();
  expect(await office.must(deviceApi.get, { params: { id } })).toMatchObject({ state: 'retired' });
});

test('turning shared mode on and off loses no unsent change, and an edit’s form survives a lock', async ({
  page,
  server,
  link,
  admin,
}) => {
  await server.addUsers(2);
  await signIn(page, admin, '/system/user');
  // Only the changes are held back: each switch needs the server.
  const release = link.intercept(/^(PUT \/prod-api\/user|POST \/prod-api\/(batch|parcels))/, ({ drop }) =>
    drop(),
  );
  await edit(page, 'User 00001', { Name: 'Made before' });
  await visit(page, '/system/device');
  await shareFromDevicesPage(page);
  await choosePin(page, pins.Ana);
  expect(await everythingStored(page)).not.toContain('Made before');

  await visit(page, '/system/user');
  await expect(row(page, 'user00001')).toContainText('Made before');
  const form = await startEditing(page, 'User 00002', { Name: 'Made while shared' });
  await switchUser(page);
  await unlock(page, 'Admin', pins.Ana);
  await expect(field(form, 'Name')).toHaveValue('Made while shared');
  await save(form);

  await visit(page, '/system/device');
  await button(page, 'This device').click();
  await button(drawer(page, 'This device'), 'Stop sharing').click();
  await Promise.all([
    page.waitForEvent('load'),
    button(page.getByRole('alertdialog'), 'Stop sharing').click(),
  ]);
  await expect(page.getByLabel(/^Sync: /)).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem('access_token'))).toBeTruthy();
  release();
  await wake(page);
  await expectStoredUser(server, 'user00001', { nickname: 'Made before' });
  await expectStoredUser(server, 'user00002', { nickname: 'Made while shared' });
  const office = await sessionOf(server);
  await expect
    .poll(async () => (await office.must(deviceApi.page)).list)
    .toMatchObject([{ isShared: false }]);
});

test('whoever gives up before choosing a PIN, or removes themselves with no signal, leaves no data and no session', async ({
  page,
  server,
  link,
  admin,
}) => {
  const { people } = await depot(server);
  const expectSessionsEnded = () =>
    expect
      .poll(() =>
        server.db.selectFrom('sessions').select('id').where('userAgent', 'like', '%Chrome%').execute(),
      )
      .toEqual([]);
  async function expectNothingOf({ id }) {
    await expectLocked(page);
    await expect(page.getByText('Nobody uses this device yet')).toBeVisible();
    expect(await everythingStored(page)).not.toContain(id);
  }

  await signIn(page, admin, '/system/device');
  await shareFromDevicesPage(page);
  await page.reload();
  await expectSessionsEnded();

  await button(page, 'Sign in with a password').click();
  await expect(page.getByText('Sign in once, with a signal, to choose a PIN.')).toBeVisible();
  await submitSignIn(page, people.Ana);
  await heading(page, 'Choose a PIN').waitFor();
  link.cut();
  await button(page, 'Cancel and sign out').click();
  await expectNothingOf(people.Ana);
  link.mend();

  await enrol(page, people.Bo, pins.Bo);
  await expectSync(page, 'Synced');
  await goOffline(page, link);
  await button(await askToSignOut(page), 'Remove me').click();
  await expectNothingOf(people.Bo);
  await goOnline(page, link);
  await expectSessionsEnded();
  await expect.poll(() => server.db.selectFrom('devicePeople').select('userId').execute()).toEqual([]);
});
