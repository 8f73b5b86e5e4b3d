// Counts the requests that one write by a colleague costs a connected device: the built console in Chromium.
import { setTimeout } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { installedChromium } from '../../scripts/chromium.js';
import { announceEveryMs } from '../../server/modules/users/sign-ins';
import { startLink } from '../e2e/support/link';
import { submitSignIn } from '../e2e/support/screen';
import { httpClient } from '../support/http-client';
import { startBuiltServer } from './built-server';
import { judge } from './report';

/** Longer than the server gathers changes and a device then waits. */
const quietMs = 4000;

const server = await startBuiltServer();
const call = server.admin.must;
const [, administrator, staff] = (await call('GET', '/roles/options')).map(({ value }) => value);
const deptId = (await call('POST', '/dept', { parentId: '0', name: 'Depot', code: 'DEPOT' })).id;
const addUser = async (username, roleId) =>
  (await call('POST', '/user', { username, nickname: username, deptId, roleIds: [roleId] })).id;

const browser = await chromium.launch(installedChromium());

/** A browser with a user and a link of its own, on which everything it asks is counted. */
async function device(username, roleId, path) {
  const [first, password] = ['a first password to change', 'a password chosen by its user'];
  await call('PUT', `/user/${await addUser(username, roleId)}/password/reset`, { password: first });
  const user = await httpClient(server.url).signIn(username, first);
  await user.must('PUT', '/user/password', { oldPassword: first, newPassword: password });

  const link = await startLink(server.url);
  const page = await browser.newPage({ locale: 'en-US' });
  await page.goto(`${link.url}/#${path}`);
  await submitSignIn(page, { username, password });
  await page.getByLabel('Sync: Synced').waitFor();
  return { link };
}

const devices = {
  'staff, home': await device('home', staff, '/dashboard'),
  'staff, chat room': await device('chat', staff, '/chat'),
  'administrator, users': await device('lists', administrator, '/system/user'),
};
// The dashboard asks for its figures every half minute, write or no write.
const requestsSoFar = () =>
  Object.values(devices).map(({ link }) => link.count(/^(?!GET \/prod-api\/logs\/)/));

async function onceQuiet() {
  const before = String(requestsSoFar());
  await setTimeout(quietMs);
  return before === String(requestsSoFar()) ? requestsSoFar() : onceQuiet();
}

const userId = await addUser('someone', staff);
const roleId = (await call('POST', '/roles', { name: 'Spare', code: 'SPARE' })).id;
const noticeId = (await call('POST', '/notices', { title: 'Gate', content: '<p>Closed</p>', type: 1 })).id;
const writes = {
  'Send a chat message': ['POST', '/chat/messages', { content: 'Hello' }],
  'Publish a notice': ['PUT', `/notices/${noticeId}/publish`],
  'Edit a user': ['PUT', `/user/${userId}`, { mobile: '13800000000' }],
  'Add a setting': ['POST', '/config', { configName: 'New', configKey: 'new', configValue: '1' }],
  'Add a department': ['POST', '/dept', { parentId: '0', name: 'Quay', code: 'QUAY' }],
  'Rename a department with users': ['PUT', `/dept/${deptId}`, { name: 'North depot' }],
  'Edit a role': ['PUT', `/roles/${roleId}`, { sort: 9 }],
  'Add a dictionary item': ['POST', '/dicts/gender/items', { label: 'Other', value: '9' }],
};

// Word of the sign-ins above would otherwise count against one of the writes.
await setTimeout(announceEveryMs);

const figures = {};
let before = await onceQuiet();
for (const [name, write] of Object.entries(writes)) {
  await call(...write);
  const after = await onceQuiet();
  figures[name] = Object.fromEntries(Object.keys(devices).map((who, at) => [who, after[at] - before[at]]));
  before = after;
}
const allListened = Object.values(devices).every(({ link }) => link.openSockets() === 1);

await browser.close();
for (const { link } of Object.values(devices)) await link.close();
await server.stop();

if (!allListened) throw new Error('A device was not connected');
const most = Math.max(...Object.values(figures).flatMap((row) => Object.values(row)));
console.table(figures);
judge('Requests that one write costs a device', most, { atMost: 1 });
