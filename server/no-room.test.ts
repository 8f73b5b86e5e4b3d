import { expect, test } from 'vitest';
import { ServerBusy } from './db/write-queue';
import { requestLimiter } from './http/overload/rate-limit';

test('a full queue and a spent request allowance say that the server is busy', async () => {
  const count = requestLimiter(1);
  count({ caller: 'kim' });
  const spent = await Promise.resolve({ caller: 'kim' })
    .then(count)
    .catch((error) => error);
  for (const { status, details } of [spent, new ServerBusy()])
    expect([status, details.data('en')]).toEqual([429, { busy: true }]);
});
