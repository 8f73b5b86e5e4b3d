import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../server/db/connect';
import { migrate, migrationNames } from '../../server/db/migrate';
import { folder } from '../support/cli';
import { awkwardText, fillEveryTable, fullHouseSettings, sendPiece } from '../support/full-house';
import { picture } from '../support/server-scene';
import { contentsOf } from '../support/tables';
import { emptyDatabase, engines, restored, runCommand, startNode } from './support';

async function backUp(database) {
  const file = join(folder(), 'outpost.backup');
  expect(await runCommand(['backup', file], database)).toMatchObject({ exitCode: 0, stderr: '' });
  return file;
}

/** Uses what `fillEveryTable` has left of a record type. `cursor` is from before the backup. */
async function expectRecordsToWork({ call, must }, { report, photo, binned, binnedPhoto }, cursor) {
  const path = '/records/faults';
  const titlesOf = async (query) =>
    (await must('GET', `${path}/page?${query}`)).list.map(({ title }) => title);
  const timelineOf = async ({ id }) => (await must('GET', `${path}/${id}/timeline`)).entries;
  expect(await titlesOf('keywords=漏水&state=done')).toEqual([awkwardText]);
  expect(await must('GET', `/attachments/${photo.id}/content`)).toEqual(photo.content);
  expect(await must('GET', `/attachments/${photo.id}/thumbnail`)).toEqual(photo.thumbnail);

  // The latest version holds, and so does the first for a device that was away.
  for (const serial of ['', 's1']) {
    const { data } = await call('POST', path, { title: 'New', serial });
    expect(Object.keys(data.fields)).toEqual(['serial']);
  }
  await must('POST', path, { title: 'Queued', typeVersion: 1 });

  await must('POST', `${path}/${report.id}/steps/approve`, { base: { state: 'done' } });
  expect(await timelineOf(report)).toMatchObject([
    { kind: 'created' },
    { step: 'finish' },
    { text: awkwardText },
    { changes: { serial: { after: 'S1' } } },
    { step: 'approve' },
  ]);

  await must('PUT', `/bin/${binned.id}/restore`);
  expect((await timelineOf(binned)).map(({ kind }) => kind)).toEqual(['created', 'deleted', 'restored']);
  await sendPiece({ must }, binnedPhoto, 2000);
  expect(await must('GET', `/attachments/${binnedPhoto.id}/content`)).toEqual(binnedPhoto.content);

  const { rows } = await must('GET', `/sync/records:faults?cursor=${cursor}`);
  expect(Object.fromEntries(rows.map(({ number, title }) => [number, title]))).toEqual({
    1: awkwardText,
    2: 'Twice',
    3: 'Queued',
  });
  expect(await titlesOf('field=title&direction=ASC')).toEqual([awkwardText, 'Queued', 'Twice']);
}

test.for(engines)('a backup of %s restores into both engines, equal table by table', async (engine) => {
  const source = await emptyDatabase(engine);
  const node = await startNode({ settings: { ...source.settings, ...(await fullHouseSettings()) } });
  const { admin, records, imagePath } = await fillEveryTable(node);
  const { cursor } = await admin.must('GET', '/sync/users');
  const { cursor: recordCursor } = await admin.must('GET', '/sync/records:faults');
  // Or it might announce its sign-ins between the backup and the comparison.
  await node.stop('SIGTERM');
  // A message takes a day to expire, and this server has no list of a team's own to delete from.
  const sourceDb = await connect(source.location);
  await sourceDb.insertInto('expiredMessages').values({ id: 'expired' }).execute();
  const former = { resource: 'app-vans', id: 'gone', createBy: 'kim', deptId: null, deleteTime: Date.now() };
  await sourceDb.insertInto('formerRecords').values(former).execute();
  await sql`insert into unannounced_sign_ins select id, id from users`.execute(sourceDb);
  // Nor has it a single sign-on provider.
  await sql`insert into identities select 'https://id.example.com/', username, id, 0 from users`.execute(
    sourceDb,
  );
  await sourceDb
    .insertInto('providerVisits')
    .values({ id: 'v', startedAt: Date.now(), mustBeFresh: 1 })
    .execute();
  await sourceDb.destroy();
  const file = await backUp(source);
  const original = await contentsOf(source.location);
  expect(Object.keys(original).filter((table) => original[table].length === 0)).toEqual([]);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  for (const into of engines) {
    const target = await restored(file, into);
    expect(await contentsOf(target.location)).toEqual(original);

    // A device notices nothing: it is still signed in, and its copy goes on from where it was.
    const device = (await startNode(target)).as(admin);
    expect(await device.must('GET', imagePath)).toEqual(Buffer.from(await picture.arrayBuffer()));
    await expectRecordsToWork(device, records, recordCursor);
    await device.addColleague('noor');
    expect((await device.must('GET', `/sync/users?cursor=${cursor}`)).rows).toMatchObject([
      { username: 'noor' },
    ]);

    const db = await connect(target.location);
    onTestFinished(() => db.destroy());
    const orphan = db.insertInto('userRoles').values({ userId: 'none', roleId: 'none' });
    await expect(orphan.execute()).rejects.toThrow(/foreign key/i);
  }
});

test.for(engines)('a backup of %s is of one moment, though writes go on', async (engine) => {
  const source = await emptyDatabase(engine);
  const admin = await (await startNode(source)).signIn();
  const roleIds = [(await admin.must('GET', '/roles/options')).at(-1).value];
  const progress = { added: 0, backedUp: false };
  const writing = Promise.all(
    Array.from({ length: 4 }, async () => {
      while (!progress.backedUp) {
        const username = `user${progress.added++}`;
        await admin.must(
          'POST',
          '/user',
          { username, nickname: username, roleIds },
          { 'idempotency-key': username },
        );
      }
    }),
  );
  const file = await backUp(source).finally(() => (progress.backedUp = true));
  await writing;

  const tables = await contentsOf((await restored(file, engine)).location);
  const users = tables.users.length - 1;
  expect(users).toBeGreaterThan(0);
  expect(users).toBeLessThan(progress.added);
  expect(tables.audit_log.filter((entry) => entry.includes('POST /user'))).toHaveLength(users);
  expect(tables.receipts).toHaveLength(users);
  expect(tables.user_roles).toHaveLength(users + 1);
});

const edited = (change) => (bytes) => gzipSync(change(String(gunzipSync(bytes))));
const flipped = (at) => (bytes) =>
  Buffer.from(bytes).fill(bytes.at(at) ^ 0xff, bytes.length + at, bytes.length + at + 1);

const spoilt = {
  'cut in half': [(bytes) => bytes.subarray(0, bytes.length / 2), /damaged/],
  'without its last bytes': [(bytes) => bytes.subarray(0, -4), /damaged/],
  'with one byte changed': [flipped(-2000), /damaged/],
  'with a wrong checksum': [flipped(-6), /damaged/],
  empty: [() => '', /damaged/],
  'of another kind': [() => gzipSync('{"some":"thing"}\n'), /not a backup of Outpost \(it has no header/],
  'without a row': [edited((text) => text.replace(/\n\[.*auth\.captcha.*/, '')), /rows are missing/],
  'with a row that refers to nothing': [
    edited((text) => text.replace(/("table":"user_roles".*\n\[")/, '$1x')),
    /left nothing behind.*foreign key/i,
  ],
  'of a later format': [edited((text) => text.replace('"version":1', '"version":2')), /or a later one/],
  'of a later schema': [edited((text) => text.replace('"0001-', '"9999-')), /or a later one/],
};

test.for(engines)(
  'restoring into %s refuses a spoilt file or a used database, and changes nothing',
  async (engine) => {
    const source = await emptyDatabase(engine);
    await (await startNode(source)).stop('SIGTERM');
    const file = await backUp(source);
    const target = await emptyDatabase(engine);

    for (const [name, [spoil, sentence]] of Object.entries(spoilt)) {
      const bad = join(folder(), 'bad.backup');
      writeFileSync(bad, spoil(readFileSync(file)));
      const { exitCode, stderr } = await runCommand(['restore', bad], target);
      expect([exitCode, ...stderr.trim().split('\n')], name).toEqual([1, expect.stringMatching(sentence)]);
      const left =
        engine === 'sqlite' ? readdirSync(target.settings.OUTPOST_DATA) : await contentsOf(target.location);
      expect(Object.keys(left), name).toEqual([]);
    }
    expect(await runCommand(['restore', file], target)).toMatchObject({ exitCode: 0 });

    const before = await contentsOf(source.location);
    expect(await runCommand(['restore', file], source)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/not empty/),
    });
    expect(await contentsOf(source.location)).toEqual(before);
  },
);

test('a restore leaves alone the database of a server that starts meanwhile', async () => {
  const [source, target] = [await emptyDatabase('sqlite'), await emptyDatabase('sqlite')];
  await startNode(source);
  const bytes = readFileSync(await backUp(source));
  const pipe = join(folder(), 'slow.backup');
  execFileSync('mkfifo', [pipe]);

  const restoring = runCommand(['restore', pipe], target);
  const feed = await open(pipe, 'w');
  const admin = await (await startNode(target)).signIn();
  await admin.must('POST', '/dicts', { name: 'kept', dictCode: 'kept' });
  await feed.writeFile(bytes).finally(() => feed.close());

  expect(await restoring).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('exists already') });
  expect((await contentsOf(target.location)).dictionaries).toContainEqual(expect.stringContaining('kept'));
});

test('a backup overwrites nothing, and makes no database of a mistyped folder', async () => {
  const [source, file] = [await emptyDatabase('sqlite'), join(folder(), 'outpost.backup')];
  const refusal = async (args, database = source) => (await runCommand(args, database)).stderr;
  expect(await refusal(['backup', file])).toMatch(/^There is no database at/);
  expect(await refusal(['backup', file], await emptyDatabase('postgres'))).toMatch(
    /holds nothing of Outpost/,
  );
  expect(await refusal(['restore', file])).toMatch(/^There is no file/);
  expect([existsSync(file), existsSync(source.location)]).toEqual([false, false]);

  await startNode(source);
  expect(statSync(source.location).mode & 0o777).toBe(0o600);
  const flagged = ['backup', `${file}.2`, '--data', source.settings.OUTPOST_DATA];
  expect((await runCommand(flagged, await emptyDatabase('postgres'))).stdout).toContain(source.location);
  expect(await refusal(['backup', join(file, 'nowhere')])).toMatch(/^Cannot back up to .*ENOENT/);
  writeFileSync(file, 'precious');
  expect(await refusal(['backup', file])).toMatch(/exists already/);
  expect(readFileSync(file, 'utf8')).toBe('precious');
});

test.for(engines)(
  'a backup leaves an older schema alone, and restoring it into %s upgrades it',
  async (engine) => {
    const source = await emptyDatabase('sqlite');
    const db = await connect(source.location);
    await migrate(db, 'sqlite', { only: migrationNames.slice(0, 1) });
    await db.insertInto('captchas').values({ key: 'old', answer: '12345', expiresAt: 1 }).execute();
    await db.destroy();

    const file = await backUp(source);
    expect(await contentsOf(source.location)).not.toHaveProperty('notices');
    expect(await contentsOf((await restored(file, engine)).location)).toMatchObject({
      captchas: [expect.stringContaining('12345')],
      notices: [],
    });
  },
);
