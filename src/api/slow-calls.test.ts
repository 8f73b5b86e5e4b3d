import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Unreachable } from './errors';
import { createTransport } from './transport';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const untilAborted = (signal) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

/** A request that gets no answer, while the server answers others for as long as `call.isAlive` holds. */
function unanswered(request, options) {
  const call = { outcome: 'waiting', isAlive: true, progress: [] };
  const transport = createTransport({
    baseUrl: '',
    fetch: async (url, { signal }) =>
      url === '/user/me' && call.isAlive ? Response.json({ code: '00000' }) : untilAborted(signal),
    upload(_url, { signal, onSent }) {
      call.onSent = onSent;
      return untilAborted(signal);
    },
  });
  transport(request, { ...options, onProgress: (progress) => call.progress.push(progress) }).catch(
    (error) => (call.outcome = error),
  );
  return call;
}

async function expectGivenUpAfter(call, seconds) {
  await vi.advanceTimersByTimeAsync(seconds * 1000 - 1);
  expect(call.outcome).toBe('waiting');
  await vi.advanceTimersByTimeAsync(1);
  expect(call.outcome).toBeInstanceOf(Unreachable);
  expect(vi.getTimerCount()).toBe(0);
}

const upload = { method: 'POST', path: '/files', file: new File(['x'], 'x.png') };
const download = { method: 'GET', path: '/user/export', download: true };

test('an upload that never begins is given up after 15 s', () => expectGivenUpAfter(unanswered(upload), 15));

test('a slow upload goes on for as long as it moves, and tells how far it is', async () => {
  const call = unanswered(upload);
  for (let sent = 50_000; sent <= 2_000_000; sent += 50_000) {
    await vi.advanceTimersByTimeAsync(14_000);
    call.onSent(sent, 4_000_000);
  }
  expect(call.progress.at(-1)).toEqual({ step: 'sending', share: 0.5 });
  await expectGivenUpAfter(call, 15 + 64);
});

test('what the system has taken at once gets the time to leave it', async () => {
  const call = unanswered(upload);
  call.onSent(80_000, 80_000);
  await expectGivenUpAfter(call, 15 + 10);
});

test('slow work is waited for while the server answers other calls, up to its limit', async () => {
  await expectGivenUpAfter(unanswered(download, { workMs: 180_000 }), 180);
  await expectGivenUpAfter(unanswered(download), 6000);
});

test('slow work is given up once the server answers nothing', async () => {
  const call = unanswered(download);
  await vi.advanceTimersByTimeAsync(60_000);
  call.isAlive = false;
  await expectGivenUpAfter(call, 30);
});
