// What a refusal costs, just past each limit and at 100 times it.
import { strict as assert } from 'node:assert';
import autocannon from 'autocannon';
import { limitCases, sizesPast, withoutCaptcha } from '../support/endpoints/limit-cases';
import { mailSink } from '../support/stand-ins/mail-sink';
import { startBuiltServer } from './built-server';
import { judge, round } from './report';

const server = await startBuiltServer({ settings: await mailSink() });
await withoutCaptcha(server.admin);
const figures = {};
const [times, growths] = [[], []];

// Not among the shared cases: a million calls take minutes. Each minute lets another allowance through.
const flood = {
  limit: 10_000,
  refusal: /429/,
  counts: true,
  async prepare({ url, admin }, amount) {
    const { accessToken } = await admin.addColleague(crypto.randomUUID());
    const headers = { authorization: `Bearer ${accessToken}` };
    return async () => {
      const { statusCodeStats } = await autocannon({ url: `${url}/prod-api/user/me`, headers, amount });
      assert.deepEqual(Object.keys(statusCodeStats), ['200', '429']);
      assert(statusCodeStats[429].count >= (amount - flood.limit) / 2);
      return Object.keys(statusCodeStats).join();
    };
  },
};

for (const [name, limit] of Object.entries({ ...limitCases, Requests: flood })) {
  const row = (figures[name] = {});
  for (const [label, size] of Object.entries(sizesPast(limit))) {
    const { result, ms, peakMb } = await server.measure(await limit.prepare(server, size));
    assert.match(result, limit.refusal, name);
    times.push((row[`${label}, ms`] = round(limit.counts ? ms / size : ms)));
    row[`${label}, MB`] = Math.round(peakMb);
  }
  growths.push(row['100 times, MB'] - row['just past, MB']);
}

await server.stop();

console.table(figures);
judge('The slowest refusal, ms', Math.max(...times), { atMost: 2000 });
judge('The most memory that 100 times takes beyond just past, MB', Math.max(...growths), { atMost: 50 });
