import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { userApi } from '#contract/users';
import { Unreachable } from '@/api/errors';
import { users } from '../support/device/changes';
import { byId, openDevice } from '../support/device/device';
import { inject, linkTo, lost, seededRandom, stoppingEarly } from '../support/device/link';
import { startServer } from '../support/server';
import { scene } from '../support/server-scene';

test(
  '1,000 queued changes drain in order through a link that drops 30% of requests and of replies',
  { timeout: 600_000 },
  async ({ annotate }) => {
    const { server, admin, roles } = await scene();
    const device = await openDevice(server);
    const people = Array.from({ length: 250 }, (_, n) => ({
      id: crypto.randomUUID(),
      username: `new${n}`,
      nickname: 'First',
      roleIds: [roles.staff],
    }));
    const changes = [
      ...people.map((person) => users.create(person, person.id)),
      ...people.map((person) => users.edit(person, { nickname: 'Second' })),
      ...people.map((person) => users.edit({ ...person, nickname: 'Second' }, { nickname: 'Third' })),
      ...people.map((person, n) => {
        const row = { ...person, nickname: 'Third' };
        return n % 2 ? users.remove(row) : users.edit(row, { nickname: 'Last' });
      }),
    ];
    await device.outbox.add(device.owner, changes);

    const random = seededRandom(1);
    let sends = 0;
    let losses = 0;
    const lose = () => ++losses && lost();
    const { drain, client } = device.connect(async (url, init) => {
      if (init.method !== 'GET') sends++;
      if (random() < 0.3) return lose();
      const after = random() < 0.3 ? Math.floor(random() * 10) : Infinity;
      const reply = await stoppingEarly(linkTo(server), { after })(url, init);
      return random() < 0.3 ? lose() : reply;
    });
    while ((await drain()).kind !== 'empty') await client.call(accountApi.me).catch(() => undefined);

    expect(await device.entries()).toEqual([]);
    const log = await server.db
      .selectFrom('auditLog')
      .select(['recordId', 'action', 'outcome'])
      .where('madeAt', 'is not', null)
      .orderBy('id')
      .execute();
    expect(log.map(({ recordId, action, outcome }) => [recordId, action.split(' ')[0], outcome])).toEqual(
      changes.map(({ recordId, method }) => [recordId, method, '00000']),
    );
    const { list } = await admin.must(userApi.page, { query: { keywords: 'new', pageSize: 1000 } });
    expect(list.map(({ nickname }) => nickname)).toEqual(Array(125).fill('Last'));
    expect(losses).toBeGreaterThan(50);
    expect(sends).toBeLessThan(changes.length);
    await annotate(`${sends} sends`);
  },
);

const headerBytes = (firstLine, headers) =>
  Buffer.byteLength([firstLine, ...headers.map((pair) => pair.join(': ')), '', ''].join('\r\n'));

describe('with 10,000 users', { timeout: 600_000 }, () => {
  let server, ids;

  beforeAll(async () => {
    server = await startServer();
    // Numbered names would compress far better than real ones.
    const random = seededRandom(2);
    const draw = (length, first, range) =>
      String.fromCodePoint(...Array.from({ length }, () => first + Math.floor(random() * range)));
    ids = await server.addUsers(9999, (number) => {
      const username = draw(7, 0x61, 26) + number;
      const [nickname, mobile] = [draw(3, 0x4e00, 2000), `1${draw(10, 0x30, 10)}`];
      return { username, nickname, mobile, email: `${username}@example.com` };
    });
  }, 600_000);
  afterAll(() => server.close());

  /** Asks `carries` about the size of each exchange as HTTP/1.1, headers included, with the body in gzip. */
  const meteredLink = (carries) => async (url, init) => {
    const { rawPayload, headers, statusCode } = await inject(server, url, init, {
      'accept-encoding': 'gzip',
    });
    const bytes =
      headerBytes(`${init.method} ${url} HTTP/1.1`, [...init.headers]) +
      headerBytes('HTTP/1.1 200 OK', Object.entries(headers)) +
      rawPayload.length;
    if (!carries(bytes)) return lost();
    return new Response(headers['content-encoding'] ? gunzipSync(rawPayload) : rawPayload, {
      status: statusCode,
    });
  };

  test('the first download completes over 50 kbit/s, cut every 1 to 4 seconds', async ({ annotate }) => {
    const bytesPerSecond = 50_000 / 8;
    const random = seededRandom(3);
    const untilNextCut = () => Math.round((1 + 3 * random()) * bytesPerSecond);
    let [left, carried, cuts] = [untilNextCut(), 0, 0];
    const device = await openDevice(server);
    const { pull } = device.connect(
      meteredLink((bytes) => {
        carried += Math.min(bytes, left);
        left -= bytes;
        return left >= 0;
      }),
    );

    for (; cuts < 200; cuts++, left = untilNextCut()) {
      const outcome = await pull('users').catch((thrown) => thrown);
      if (outcome === 'done') break;
      expect(outcome).toBeInstanceOf(Unreachable);
    }

    const { head, rows } = await device.stored('users');
    expect(head.state).toBe('complete');
    expect(new Set(rows.map(({ id }) => id))).toEqual(new Set([device.owner, ...ids]));
    expect(cuts).toBeGreaterThan(20);
    await annotate(`${carried} bytes, ${Math.round(carried / bytesPerSecond)} s of link time, ${cuts} cuts`);
  });

  test('a colleague’s edit or delete costs a device one request and under 2 kB', async ({ annotate }) => {
    const device = await openDevice(server);
    const exchanges = [];
    const link = meteredLink((bytes) => exchanges.push(bytes));
    await device.connect(link).pull('users');
    await annotate(
      `first download: ${exchanges.length} requests, ${exchanges.reduce((a, b) => a + b)} bytes`,
    );
    const tabs = [device.openTab(['users'], link), device.openTab(['users'], link)];
    const { accessToken: token } = await server.signIn();

    async function costOf(endpoint, input) {
      exchanges.length = 0;
      await server.call(endpoint, input, { token });
      // Each tab hears the push, and asks a moment later.
      const heardAt = Date.now();
      await expect.poll(Date.now).toBeGreaterThan(heardAt);
      await Promise.all(tabs.map((tab) => tab.refresh(['users'], heardAt)));
      expect(exchanges).toHaveLength(1);
      await annotate(`${endpoint.method}: ${exchanges[0]} bytes`);
      return exchanges[0];
    }

    const [edited, deleted] = ids;
    expect(
      await costOf(userApi.update, { params: { id: edited }, body: { nickname: '新名字' } }),
    ).toBeLessThan(2000);
    expect(await costOf(userApi.remove, { params: { ids: deleted } })).toBeLessThan(2000);
    for (const tab of tabs) {
      const shown = byId(await tab.read('users'));
      expect([shown[edited].nickname, shown[deleted]]).toEqual(['新名字', undefined]);
      tab.close();
    }
  });
});
