import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { scene } from '../../tests/support/server-scene';
import { listenTo } from '../../tests/support/server-socket';

const metricsToken = 'a-token-for-the-scraper';
const scrape = ({ app }, token) =>
  app.inject({ url: '/prod-api/metrics', headers: token ? { authorization: `Bearer ${token}` } : {} });

test('there are no metrics without the setting, and with it none without its token', async () => {
  const off = await scene();
  expect((await scrape(off.server, metricsToken)).statusCode).toBe(404);

  const { server, admin } = await scene({ metricsToken });
  for (const token of [undefined, admin.accessToken, metricsToken.slice(0, -1)]) {
    const { statusCode, body } = await scrape(server, token);
    expect([statusCode, body]).toEqual([401, expect.not.stringContaining('outpost_')]);
  }
});

test('they count requests by the pattern of their path, the write queue, sockets and the pool', async () => {
  const { server, admin, newUser } = await scene({ metricsToken });
  const id = await newUser('kim');
  await admin.must(userApi.form, { params: { id } });
  await server.app.inject('/prod-api/made-up-path');
  await listenTo(await server.listen(), admin.accessToken, '/topic/dict');
  await server.db.queues.ordinary.run({ id, hasLeft: () => true }, expect.unreachable).catch(() => {});

  await scrape(server, metricsToken);
  const { headers, body } = await scrape(server, metricsToken);
  expect(headers['content-type']).toContain('text/plain; version=0.0.4');
  expect(body.split('\n')).toEqual(
    expect.arrayContaining([
      'outpost_request_duration_seconds_count{method="GET",route="/prod-api/user/:id/form",status="200"} 1',
      'outpost_request_duration_seconds_count{method="",route="other",status="404"} 1',
      'outpost_writes_waiting{kind="structural"} 0',
      'outpost_writes_turned_away_total{kind="ordinary"} 1',
      'outpost_sockets 1',
    ]),
  );
  expect(body.includes('outpost_pool_connections{state="idle"}')).toBe('pool' in server.db);
  for (const text of [id, 'made-up-path', metricsToken]) expect(body).not.toContain(text);
});
