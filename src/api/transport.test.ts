import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError, Unreachable } from './errors';
import { createTransport } from './transport';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const read = { method: 'GET', path: '/user/me' };
const write = { method: 'PUT', path: '/user/1', body: {} };

/** Sends a request whose answer the test writes piece by piece. Like `fetch`, it fails once aborted. */
function slowExchange(request, options) {
  let body, begin;
  const fetch = (_url, { signal }) =>
    new Promise((resolve, reject) => {
      const stream = new ReadableStream({ start: (controller) => void (body = controller) });
      begin = () => resolve(new Response(stream));
      signal.addEventListener('abort', () => {
        reject(signal.reason);
        body.error(signal.reason);
      });
    });
  const exchange = {
    outcome: 'waiting',
    begin: () => begin(),
    write: (bytes) => body.enqueue(Buffer.from(bytes)),
    end: () => body.close(),
  };
  const settle = (outcome) => void (exchange.outcome = outcome);
  createTransport({ baseUrl: '', fetch })(request, options).then(settle, settle);
  return exchange;
}

test.for([
  ['a read', read, {}, 15_000],
  ['a queued write', write, { patienceMs: 15_000 }, 15_000],
  ['any other write', write, {}, 15_000],
])('%s that gets no answer is given up in its time', async ([, request, options, ms]) => {
  const exchange = slowExchange(request, options);
  await vi.advanceTimersByTimeAsync(ms - 1);
  expect(exchange.outcome).toBe('waiting');
  await vi.advanceTimersByTimeAsync(1);
  expect(exchange.outcome).toBeInstanceOf(Unreachable);
});

test('an answer that comes a byte every 14 s arrives whole', async () => {
  const exchange = slowExchange(read);
  exchange.begin();
  for (const byte of Buffer.from('{"code":"00000","data":"张"}')) {
    await vi.advanceTimersByTimeAsync(14_000);
    exchange.write([byte]);
  }
  exchange.end();
  await vi.advanceTimersByTimeAsync(0);
  expect(exchange.outcome).toEqual({ data: '张', fromDevice: false });
  expect(vi.getTimerCount()).toBe(0);
});

test('the headers are bytes too: the body gets 15 s from them', async () => {
  const exchange = slowExchange(read);
  await vi.advanceTimersByTimeAsync(14_000);
  exchange.begin();
  await vi.advanceTimersByTimeAsync(14_000);
  expect(exchange.outcome).toBe('waiting');
});

test('an answer that stalls half way is given up 15 s after its last byte', async () => {
  const exchange = slowExchange(read);
  exchange.begin();
  await vi.advanceTimersByTimeAsync(10_000);
  exchange.write('{"code":');
  await vi.advanceTimersByTimeAsync(14_999);
  expect(exchange.outcome).toBe('waiting');
  await vi.advanceTimersByTimeAsync(1);
  expect(exchange.outcome).toBeInstanceOf(Unreachable);
});

test('a call that its caller cancels does not count as the server being away', async () => {
  const cancel = new AbortController();
  const exchange = slowExchange(read, { signal: cancel.signal });
  cancel.abort();
  await vi.advanceTimersByTimeAsync(0);
  expect(exchange.outcome).toBe(cancel.signal.reason);
});

const answeredBy = (body, status = 200) =>
  createTransport({ baseUrl: '', fetch: async () => new Response(body, { status }) })(read);

test.for(['"00000"', '"200"', '200'])('the code %s is success', async (code) => {
  expect(await answeredBy(`{"code":${code},"data":[]}`)).toMatchObject({ data: [] });
});

test.for(['', 'null', '{}', '[]', '<html></html>', '{"code":"00000"'])('%j is no answer', async (body) => {
  await expect(answeredBy(body)).rejects.toBeInstanceOf(Unreachable);
});

test('a success code under an error status is no success', async () => {
  await expect(answeredBy('{"code":"00000"}', 500)).rejects.toBeInstanceOf(ApiError);
});
