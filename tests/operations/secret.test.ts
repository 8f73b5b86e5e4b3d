import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { folder } from '../support/cli';
import { chosenPassword, httpClient } from '../support/http-client';
import { newSubscription, unusedPushHost } from '../support/stand-ins/push-service';
import { contentsOf } from '../support/tables';
import { emptyDatabase, engines, runCommand, startNode } from './support';

const [secret, nextSecret] = ['the first secret of the site', 'the second secret of the site'];
const using = (database, settings = {}) => ({
  settings: { ...database.settings, OUTPOST_PUSH_HOSTS: unusedPushHost, ...settings },
});

/** Makes one of every kind of secret, with no OUTPOST_SECRET set. */
async function withSecrets(engine) {
  const database = await emptyDatabase(engine);
  const node = await startNode(using(database));
  const admin = await node.signIn();
  const [kim, lee] = [await admin.addColleague('kim'), await admin.addColleague('lee')];
  const totps = { kim: await kim.turnOnTwoFactor(), lee: await lee.turnOnTwoFactor() };
  await admin.must('DELETE', `/user/${lee.id}`);
  const device = { secret: randomUUID() };
  await admin.must('POST', '/device/share', { ...device, name: 'Gate' });
  const keys = await kim.must('POST', '/device/enrol', device);
  const { subscription } = newSubscription(`https://${unusedPushHost}/kim`);
  await kim.must('PUT', '/push/subscription', subscription);
  const pushKey = await kim.must('GET', '/push/key');
  await node.stop('SIGTERM');

  const state = (await contentsOf(database.location)).server_state.map((row) => JSON.parse(row));
  const valueOf = (name) => state.find((row) => row.name === name).value;
  const readable = [
    ...Object.values(totps),
    keys.dataKey,
    keys.sealingKey,
    subscription.keys.auth,
    valueOf('signingKey'),
    JSON.parse(valueOf('pushKeys')).privateKey,
  ];

  async function expectAllToWork({ url, must, signIn }) {
    const stillKim = httpClient(url, kim.accessToken);
    expect(await stillKim.must('POST', '/device/enrol', device)).toEqual(keys);
    expect(await stillKim.must('GET', '/push/key')).toEqual(pushKey);
    await (await signIn()).must('PUT', `/bin/${lee.id}/restore`);
    for (const [username, base32] of Object.entries(totps)) {
      const otp = new TOTP({ secret: base32 }).generate({ timestamp: Date.now() + 30_000 });
      await must('POST', '/auth/login', { username, password: chosenPassword, otp });
    }
  }
  return { database, readable, expectAllToWork };
}

const restart = async (settings) => (await startNode(settings)).stop('SIGTERM');

test.for(engines)(
  'on %s a secret encrypts what was stored, in backups too, and can be changed',
  async (engine) => {
    const { database, readable, expectAllToWork } = await withSecrets(engine);
    await restart(using(database, { OUTPOST_SECRET: secret }));
    const file = join(folder(), 'backup');
    await runCommand(['backup', file], database);
    const data = database.settings.OUTPOST_DATA;
    const files = engine === 'sqlite' ? readdirSync(data).map((name) => readFileSync(join(data, name))) : [];
    for (const bytes of [gunzipSync(readFileSync(file)), ...files])
      expect(readable.filter((value) => bytes.includes(value))).toEqual([]);

    const copy = await emptyDatabase(engine);
    await runCommand(['restore', file], copy);
    expect(await runCommand(['serve'], copy)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/^The keys in this database are encrypted: set OUTPOST_SECRET [^\n]+\n$/),
    });
    expect(await runCommand(['serve'], using(copy, { OUTPOST_SECRET: nextSecret }))).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/^OUTPOST_SECRET is not the one [^\n]+\n$/),
    });
    await expectAllToWork(
      await startNode(using(copy, { OUTPOST_SECRET: nextSecret, OUTPOST_OLD_SECRET: secret })),
    );
  },
);

test('a secret can be taken away again, or forgotten at a stated cost', async () => {
  const { database, expectAllToWork } = await withSecrets('sqlite');
  await restart(using(database, { OUTPOST_SECRET: secret }));
  await restart(using(database, { OUTPOST_OLD_SECRET: secret }));
  const plain = await startNode(database);
  await expectAllToWork(plain);
  await plain.stop('SIGTERM');

  await restart(using(database, { OUTPOST_SECRET: secret }));
  expect((await runCommand(['forget-secret'], database)).stderr).toMatch(/ends every session.*--yes/);
  expect((await runCommand(['forget-secret', '--yes'], database)).stdout).toMatch(/removed: 2/);
  const node = await startNode(using(database, { OUTPOST_SECRET: nextSecret }));
  expect(await node.signIn('kim')).toHaveProperty('accessToken');
});
