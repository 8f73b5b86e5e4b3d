import { expect, onTestFinished, test, vi } from 'vitest';
import { coalescer } from './coalescer';

test('a lone change is announced within 200 ms, and a stream of them only after each rest', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const bursts = coalescer();
  const began = performance.now();
  const times = [];
  for (let ms = 0; ms < 5000; ms += 100) {
    bursts.soon('users', () => times.push(performance.now() - began), { restMs: 2000 });
    vi.advanceTimersByTime(100);
  }
  expect(times).toEqual([200, 2400, 4600]);
});
