import { expect, test } from 'vitest';
import { limitCases, sizesPast, withoutCaptcha } from '../../tests/support/endpoints/limit-cases';
import { httpClient } from '../../tests/support/http-client';
import { scene } from '../../tests/support/server-scene';

test.for(Object.keys(limitCases))(
  '%s: just past the limit and at 100 times it, the refusal names it',
  { timeout: 180_000 },
  async (name) => {
    const { server } = await scene();
    // A wait must not run out during the test.
    const now = Date.now();
    server.clock.now = () => now;
    const url = await server.listen();
    const admin = await httpClient(url).signIn('admin', server.adminPassword);
    await withoutCaptcha(admin);

    for (const size of Object.values(sizesPast(limitCases[name]))) {
      const send = await limitCases[name].prepare({ url, admin }, size);
      expect(await send(), `at ${size}`).toMatch(limitCases[name].refusal);
    }
    expect(await admin.call('GET', '/user/me')).toMatchObject({ status: 200 });
  },
);
