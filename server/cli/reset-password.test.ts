import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { logApi } from '#contract/logs';
import { folder, outpost } from '../../tests/support/cli';
import { scene } from '../../tests/support/server-scene';
import { transact } from '../db/transaction';
import { setTwoFactor } from '../modules/two-factor/store';

test('lets a user in again while the server runs, without their second factor', async () => {
  const data = folder();
  const { server, admin, signedIn } = await scene({ file: join(data, 'outpost.db') });
  const kim = await signedIn({ username: 'kim' });
  await transact(server, (tx) => setTwoFactor(tx, kim.id, 1));

  const { exitCode, stdout } = await outpost(['reset-password', 'KIM', '--data', data]).ended;
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: expect.stringContaining('Two-factor') });
  expect((await kim.call(accountApi.me)).status).toBe(401);
  const { accessToken: token } = await server.signIn('kim', /password (\S+)/.exec(stdout)[1]);
  expect((await server.call(accountApi.me, {}, { token })).data.mustChangePassword).toBe(true);
  const { list } = await admin.must(logApi.page, { query: { recordId: kim.id } });
  expect(list).toMatchObject([{ content: 'Reset user kim on the command line', requestUri: '' }]);

  expect(await outpost(['reset-password', 'nobody', '--data', data]).ended).toMatchObject({
    exitCode: 1,
    stderr: 'There is no user named nobody.\n',
  });
});

test('makes no database where there is none', async () => {
  const data = folder();
  expect((await outpost(['reset-password', 'admin', '--data', data]).ended).stderr).toMatch(
    /^There is no database/,
  );
  expect(readdirSync(data)).toEqual([]);
});
