import { expect, test, vi } from 'vitest';
import { createServerClock } from '@/api/server-clock';
import { sendClaim } from './send';

test('a large change is given the time that it takes at 50 kbit/s, and a small one no more than any call', async () => {
  const client = { clock: createServerClock(), send: vi.fn() };
  for (const text of ['short', '修'.repeat(150_000)])
    await sendClaim(client, { entries: [{ body: { text } }] });

  const [small, large] = client.send.mock.calls.map(([, { patienceMs }]) => patienceMs);
  expect(small).toBe(15_000);
  expect(large).toBeGreaterThan((450_000 * 8) / 50);
});
