import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import compress from '@fastify/compress';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '#contract/limits';
import { folder } from '../../tests/support/cli';
import { cellsIn } from '../../tests/support/rosters';
import { scene } from '../../tests/support/server-scene';
import { sendDownload } from '../http/downloads';
import { createServer } from '../http/server';
import { spreadsheet } from '../spreadsheets/spreadsheets';
import { selectionOf } from './selection';
import { streamExport } from './stream-export';

const columns = [{ heading: 'Text', width: 10 }];

/** Batches that do not compress. They never end, unless one of them fails. */
function source({ failsAt = Infinity } = {}) {
  const seen = { batches: 0, release: vi.fn(async () => {}) };
  async function* batches() {
    for (;;) {
      if (++seen.batches === failsAt) throw new Error('The database is away');
      yield Array.from({ length: 10 }, () => randomBytes(5000).toString('hex'));
    }
  }
  return { seen, selection: async () => ({ batches: batches(), release: seen.release }) };
}

const start = (selection, { db = {}, id = 'kim', format = 'csv', log = async () => {} } = {}) =>
  streamExport(
    { db, actor: { id }, now: 0, log },
    { format },
    { name: 'List', columns, selection, cellsOf: (text) => [text] },
  );

describe.each(['csv', 'xlsx'])('over a real connection, %s', (format) => {
  async function serve(handler) {
    const app = await createServer({});
    onTestFinished(() => app.close());
    await app.register(compress);
    app.get('/export', async (request, reply) => sendDownload(reply, await handler(request)));
    const url = await app.listen({ host: '127.0.0.1', port: 0 });
    return get(`${url}/export`, { headers: { 'accept-encoding': 'gzip' } }).on('error', () => {});
  }

  test('waits for a reader who has stopped, and frees everything when they leave', async () => {
    const { seen, selection } = source();
    const request = await serve(() => start(selection, { format }));
    await once(request, 'response');
    // The system's buffers take some megabytes.
    for (let before = 0; seen.batches > before && seen.batches < 1000; await setTimeout(300))
      before = seen.batches;
    expect(seen.batches).toBeLessThan(1000);
    expect(seen.release).not.toHaveBeenCalled();

    request.destroy();
    await expect.poll(() => seen.release).toHaveBeenCalledOnce();
  });

  test('frees everything when the reader left before the first byte', async () => {
    const { seen, selection } = source();
    const request = await serve(async ({ socket }) => {
      request.destroy();
      await once(socket, 'close');
      return start(selection, { format });
    });
    await expect.poll(() => seen.release).toHaveBeenCalledOnce();
  });

  test('a failure midway cuts the connection', async () => {
    const { seen, selection } = source({ failsAt: 20 });
    const [response] = await once(await serve(() => start(selection, { format })), 'response');
    await expect(buffer(response)).rejects.toThrow('aborted');
    expect(seen.release).toHaveBeenCalledOnce();
  });
});

test('an export past its limit is refused by name, before any row is read', async () => {
  const { db } = (await scene()).server;
  const numbers = sql`(with recursive n (id) as (select 1 union all select id + 1 from n where id <= ${limits.exportRows})
    select id from n)`;
  await expect(start(selectionOf(db, db.selectFrom(numbers.as('many')), vi.fn()))).rejects.toThrow(
    '1,000,001 rows match, and an export holds 1,000,000 at most',
  );
});

test('only a few exports run at once, and each gives its place back however it ends', async () => {
  const db = {};
  const as = (id) => start(source().selection, { db, id });
  const broken = () => Promise.reject(new Error('away'));
  await expect(start(broken, { db })).rejects.toThrow('away');

  const [{ content }] = [await as('kim'), await as('kim')];
  await expect(as('kim')).rejects.toMatchObject({ status: 429 });
  await Promise.all([as('lee'), as('lee')]);
  await expect(as('noor')).rejects.toMatchObject({ status: 429 });

  await once(content.destroy(), 'close');
  await expect(as('noor')).resolves.toMatchObject({ name: 'List-1970-01-01.csv' });
});

test('an export that cannot be logged is not sent, and holds on to nothing', async () => {
  const { seen, selection } = source();
  await expect(start(selection, { log: () => Promise.reject(new Error('full')) })).rejects.toThrow('full');
  await expect.poll(() => seen.release).toHaveBeenCalledOnce();
});

test('rows that change midway are neither doubled nor skipped', async () => {
  // SQLite reads a file in another thread.
  const { server } = await scene({
    file: process.env.OUTPOST_TEST_POSTGRES ? undefined : join(folder(), 'outpost.db'),
  });
  const { db } = server;
  const ids = await server.addUsers(5200);
  const users = db.selectFrom('users').select(['id', 'nickname']).where('username', '!=', 'admin');
  const selection = selectionOf(db, users.orderBy('nickname'), (some) =>
    users.where('id', 'in', some).execute(),
  );
  const rename = (id, nickname) => db.updateTable('users').set({ nickname }).where('id', '=', id).execute();

  const { batches, release } = await selection();
  const rows = [];
  for await (const batch of batches) {
    if (rows.push(...batch) > batch.length) continue;
    await Promise.all([rename(ids[0], 'Z'), rename(ids.at(-1), 'A'), server.addUsers(1)]);
    await db.deleteFrom('users').where('id', '=', ids[500]).execute();
  }
  await release();
  expect(rows.map(({ id }) => id)).toEqual(ids.toSpliced(500, 1));
  expect([rows[0].nickname, rows.at(-1).nickname]).toEqual(['User 00001', 'A']);
});

test('a workbook takes any text, any name and a second sheet', async () => {
  const wide = Array.from({ length: 28 }, (_, at) => ({ heading: `c${at}`, width: 5, isNumeric: true }));
  const numbers = ['-1.5', '999999999999', '', ...Array(25).fill('7')];
  const file = await spreadsheet(
    'Any',
    'xlsx',
    { name: `A/B & "C" ${'long'.repeat(9)}`, columns, rows: [['<a>&"𠮷"\nb'], ['007']], spareRows: 2 },
    { name: '二', columns: wide, rows: [numbers] },
  );
  expect(await cellsIn(file)).toEqual([['Text'], ['<a>&"𠮷"\nb'], ['007']]);
  expect((await cellsIn(file, 1))[1]).toEqual([-1.5, '999999999999', '', ...Array(25).fill(7)]);
});
