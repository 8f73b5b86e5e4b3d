import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createLock } from './lock';
import { openSessionStore } from './vault';

// Without Web Locks, as on plain HTTP, the lock is a lease. Only the date is faked: waiters poll for real.
beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => vi.useRealTimers());

/** Tabs that each want the lock, and keep it until they are told to finish. */
function device() {
  const store = openSessionStore(crypto.randomUUID());
  const holding = [];
  function tab(name, lockName = 'outbox') {
    let release;
    let looks = 0;
    const lock = createLock((...args) => store(...args).finally(() => looks++));
    const done = lock(lockName, () => {
      holding.push(name);
      return new Promise((resolve) => (release = resolve));
    });
    /** Resolves once it holds the lock, or has made a whole attempt since this call. */
    async function tried() {
      const enough = looks + 2;
      const hasTried = () => release || looks >= enough;
      while (!hasTried()) await new Promise((resume) => setTimeout(resume, 10));
    }
    return {
      tried,
      finish() {
        release(name);
        return done;
      },
    };
  }
  return { holding, tab };
}

test('a second tab waits for the first, but not for a lock of another name', async () => {
  const { holding, tab } = device();
  const [first, second, other] = [tab('first'), tab('second'), tab('other', 'refresh')];
  await Promise.all([second.tried(), other.tried()]);
  expect(holding).toEqual(['first', 'other']);

  expect(await first.finish()).toBe('first');
  await second.tried();
  expect(holding).toEqual(['first', 'other', 'second']);
});

test('a waiter takes over after 16 s, and the frozen tab does not free its successor’s lock on waking', async () => {
  const { holding, tab } = device();
  const [frozen, waiter] = [tab('frozen'), tab('waiter')];
  await frozen.tried();
  vi.setSystemTime(Date.now() + 16_000);
  await waiter.tried();
  expect(holding).toEqual(['frozen']);

  vi.setSystemTime(Date.now() + 1);
  await waiter.tried();
  await frozen.finish();
  const third = tab('third');
  await third.tried();
  expect(holding).toEqual(['frozen', 'waiter']);

  await waiter.finish();
  await third.tried();
  expect(holding).toEqual(['frozen', 'waiter', 'third']);
});

test('a clock set back does not prolong a lease', async () => {
  const { holding, tab } = device();
  await tab('frozen').tried();
  vi.setSystemTime(Date.now() - 3_600_000);
  await tab('waiter').tried();
  expect(holding).toEqual(['frozen', 'waiter']);
});

test('a task that fails frees the lock', async () => {
  const lock = createLock(openSessionStore(crypto.randomUUID()));
  await expect(lock('outbox', () => Promise.reject(new Error('Failed')))).rejects.toThrow('Failed');
  expect(await lock('outbox', async () => 'ran')).toBe('ran');
});

test('with storage broken the task still runs', async () => {
  const lock = createLock(() => Promise.reject(new DOMException('Full', 'QuotaExceededError')));
  expect(await lock('outbox', async () => 'ran')).toBe('ran');
});
