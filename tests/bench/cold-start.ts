// The first visit to the built console, in Chromium on a slow link, with 10,000 users on the server.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { judgeGain, startWithBaseline } from './baseline';
import { addStopwatch, launchBrowser, link, screen, throttle, timeLoad, userRow } from './browser';
import { inTurns, judge, judgeGrowth, median, pick, round, runs } from './report';

const servers = await startWithBaseline(10_000);
const [, server] = servers;
const browser = await launchBrowser();

/** The time until the selector shows in a browser that has never been there, and the bytes that had arrived by then. */
async function load(url: string, selector: string, localStorage = []) {
  const storageState = { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
  const context = await browser.newContext({ ...screen, storageState });
  await addStopwatch(context);
  const page = await context.newPage();
  const bytesBy = await throttle(page);
  const ms = await timeLoad(page, url, selector);
  const bytes = await bytesBy(ms);
  await context.close();
  return { ms, bytes };
}

const medianOf = (loads, figure: string) => median(loads.map((one) => one[figure]));

/** The wire floor is the time that the bytes and the round trips alone would take. */
function judgeAgainstWire(name: string, loads, roundTrips: number) {
  const [ms, bytes] = [medianOf(loads, 'ms'), medianOf(loads, 'bytes')];
  const floorMs = bytes / link.bytesPerMs + roundTrips * link.roundTripMs;
  const detail = `${round(ms)} against ${round(floorMs)} ms, for ${round(bytes / 1000)} kB`;
  judge(`Cold, to ${name}: times the wire floor`, ms / floorMs, { atMost: 1.3 }, detail);
}

const barePage = createServer((_request, reply) =>
  reply.setHeader('content-type', 'text/html').end('<!doctype html><form><input type="password"></form>'),
).listen(0, '127.0.0.1');
await once(barePage, 'listening');
const forms = await inTurns([`http://127.0.0.1:${barePage.address().port}`, server.url], runs(5), (url) =>
  load(url, 'input[type=password]'),
);
barePage.close();
judgeGrowth('Cold, to the sign-in form, against a page of one request', pick(forms, 'ms'), 3, 'ms');
judge('Cold, to the sign-in form: kB', medianOf(forms[1], 'bytes') / 1000, { atMost: 200 });

const [takeovers] = await inTurns([server], runs(5), ({ url }) => load(url, '#root input[type=password]'));
judgeAgainstWire('the script taking that form over', takeovers, 3);

const rows = await inTurns(servers, runs(5), ({ url, admin }) =>
  load(`${url}/#/system/user`, userRow, [
    { name: 'access_token', value: admin.accessToken },
    { name: 'refresh_token', value: admin.refreshToken },
  ]),
);
judgeGain('Cold, to the first user row', pick(rows, 'ms'), 0.8);
judge('Cold, to the first user row: kB', medianOf(rows[1], 'bytes') / 1000, { atMost: 330 });
judgeAgainstWire('the first user row', rows[1], 4);

await browser.close();
for (const one of servers) await one.stop();
