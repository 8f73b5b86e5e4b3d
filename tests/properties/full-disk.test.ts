import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { codes } from '#contract/codes';
import { userApi } from '#contract/users';
import { minute } from '../../server/clock';
import { folder } from '../support/cli';
import { deviceScene, standingOf } from '../support/device/scene';

test('on a full disk reading goes on, a write is told why not, and the outbox keeps it until there is room', async () => {
  const log = { level: 'silent', stream: process.stderr };
  const { server, admin, roles, device, queue, hire } = await deviceScene({
    file: join(folder(), 'outpost.db'),
    log,
  });
  const total = async () => (await admin.must(userApi.page)).total;
  // SQLite answers at this cap as it does on a full disk. The triggers make any write need a new page.
  await sql`create table ballast (bytes)`.execute(server.db);
  for (const [at, event] of ['update on sessions', 'update on visitors', 'insert on audit_log'].entries()) {
    await sql
      .raw(`create trigger fill_${at} after ${event} begin insert into ballast values (zeroblob(1e5)); end`)
      .execute(server.db);
  }
  await sql`pragma max_page_count = 1`.execute(server.db);
  server.clock.advance(2 * minute);

  const body = { username: 'lee', nickname: 'Lee', roleIds: [roles.staff] };
  expect(await admin.call(userApi.create, { body })).toMatchObject({
    status: 507,
    code: codes.diskFull,
    msg: expect.stringContaining('disk is full'),
  });
  await queue(hire('kim'));
  for (let attempt = 0; attempt < 10; attempt++)
    expect(await device.drain()).toMatchObject({ kind: 'later', obstacle: 'diskFull' });
  expect(await standingOf(device)).toEqual(['unsent']);
  expect(await total()).toBe(1);

  await sql`pragma max_page_count = 1000000`.execute(server.db);
  expect(await device.drain()).toEqual({ kind: 'empty' });
  expect(await total()).toBe(2);
});
