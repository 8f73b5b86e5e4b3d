// What a refusal costs, just past each limit and at 100 times it.
import { strict as assert } from 'node:assert';
import { limitCases, sizesPast, withoutCaptcha } from '../support/limit-cases';
import { mailSink } from '../support/mail-sink';
import { startBuiltServer } from './built-server';
import { judge, round } from './report';

const server = await startBuiltServer({ settings: await mailSink() });
await withoutCaptcha(server.admin);
const figures = {};
const [times, growths] = [[], []];

for (const [name, limit] of Object.entries(limitCases)) {
  const row = (figures[name] = {});
  for (const [label, size] of Object.entries(sizesPast(limit))) {
    const { result, ms, peakMb } = await server.measure(await limit.prepare(server, size));
    assert.match(result, limit.refusal, name);
    times.push((row[`${label}, ms`] = round(limit.counts ? ms / size : ms)));
    row[`${label}, MB`] = Math.round(peakMb);
  }
  growths.push(row['100 times, MB'] - row['just past, MB']);
}

// The allowance is by the minute, so a flood cannot get 100 times past it. This sends twice as many.
const flood = await server.measure(async () => {
  const { default: autocannon } = await import('autocannon');
  const headers = { authorization: `Bearer ${server.admin.accessToken}` };
  return autocannon({ url: `${server.url}/prod-api/user/me`, headers, amount: 20_000 });
});
assert(flood.result.statusCodeStats[429].count > 5000);
figures['20,000 requests'] = {
  'just past, ms': round(flood.ms / 20_000),
  'just past, MB': Math.round(flood.peakMb),
};
await server.stop();

console.table(figures);
judge('The slowest refusal, ms', Math.max(...times), { atMost: 2000 });
judge('The most memory that 100 times takes beyond just past, MB', Math.max(...growths), { atMost: 50 });
