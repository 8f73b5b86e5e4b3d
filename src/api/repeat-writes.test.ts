import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError, OutcomeUnknown } from './errors';
import { setFeatures } from './features';
import { repeatingWrites } from './repeat-writes';
import { createTransport } from './transport';

beforeEach(() => {
  vi.useFakeTimers();
  setFeatures(['queued-writes']);
});
afterEach(() => vi.useRealTimers());

const silent = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
const cut = () => Promise.reject(new TypeError('cut'));
const answer = (code, status) => () => Promise.resolve(Response.json({ code, data: 'fine' }, { status }));

/** A link that does these things to one request after another, and the last to all the rest. */
function linkThat(...steps) {
  const keys = [];
  const fetch = (_url, init) =>
    steps[Math.min(keys.push(init.headers.get('idempotency-key')), steps.length) - 1](init);
  const transport = repeatingWrites(createTransport({ baseUrl: '', fetch }));
  async function send(options = {}, request = { method: 'PUT', path: '/x', body: {} }) {
    const outcome = transport(request, { token: 't', ...options }).catch((error) => error);
    await vi.runAllTimersAsync();
    return outcome;
  }
  return { keys, send };
}

test('on a silent link a write is tried twice under one key, and given up in half a minute', async () => {
  const { keys, send } = linkThat(silent);
  const start = Date.now();
  expect(await send()).toEqual(expect.any(OutcomeUnknown));
  expect(Date.now() - start).toBe(30_500);
  expect(keys).toEqual([expect.any(String), keys[0]]);
});

test('another vendor’s server is never sent a repeat', async () => {
  setFeatures();
  const { keys, send } = linkThat(cut);
  expect(await send()).toMatchObject({ repeatable: false });
  expect(keys).toEqual([null]);
});

test('a write that brings its own key is left to its sender', async () => {
  const { keys, send } = linkThat(cut);
  await send({}, { method: 'PUT', path: '/x', headers: { 'idempotency-key': 'mine' } });
  expect(keys).toEqual(['mine']);
});

test('a key lasts until its write is answered, and serves no other', async () => {
  const { keys, send } = linkThat(cut, answer('B0503', 503), answer('00000'));
  const unanswered = new Map();
  expect(await send({ unanswered })).toBeInstanceOf(ApiError);
  await send({ unanswered }, { method: 'PUT', path: '/x', body: { other: 1 } });
  await send({ unanswered });
  await send({ unanswered });
  expect(keys.map((key) => key === keys[0])).toEqual([true, true, false, true, false]);
});

test('a busy server’s answer leaves nothing in doubt', async () => {
  const unanswered = new Map();
  await linkThat(answer('A0502', 429)).send({ unanswered });
  expect(unanswered.size).toBe(0);
});

const tooMany = (seconds, data) => () =>
  Promise.resolve(
    Response.json({ code: 'A0502', data }, { status: 429, headers: { 'retry-after': seconds } }),
  );
const busy = (seconds) => tooMany(seconds, { busy: true });

test('a write waits its turn at a busy server, and says so', async () => {
  const { keys, send } = linkThat(busy('2'), busy('2'), busy('2'), answer('00000'));
  const onProgress = vi.fn();
  const start = Date.now();
  expect(await send({ onProgress })).toMatchObject({ data: 'fine' });
  expect(Date.now() - start).toBeGreaterThanOrEqual(6000);
  expect(keys).toEqual(Array(4).fill(keys[0]));
  expect(onProgress).toHaveBeenLastCalledWith({ step: 'busy' });
});

test.for([
  ['a long wait', busy('60'), {}],
  ['a wait after wrong passwords', tooMany('1', null), {}],
  ['any wait before signing in', busy('1'), { token: undefined, unanswered: new Map() }],
])('%s is for the user to read', async ([, refusal, options]) => {
  const { keys, send } = linkThat(refusal);
  expect(await send(options)).toMatchObject({ status: 429 });
  expect(keys).toHaveLength(1);
});

test('a write whose key was withdrawn meanwhile goes again under a new one', async () => {
  const { keys, send } = linkThat(cut, cut, cut, answer('A0422', 422), answer('00000'));
  const unanswered = new Map();
  await send({ unanswered });
  expect(await send({ unanswered })).toMatchObject({ data: 'fine' });
  expect(keys[4]).not.toBe(keys[3]);
});
