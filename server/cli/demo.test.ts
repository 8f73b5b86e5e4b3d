import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, outpost } from '../../tests/support/cli';

const patiently = { timeout: 120_000 };

const demo = (path, flags = [], settings = {}) =>
  outpost(['demo', '--port', '0', '--folder', path, ...flags], settings);

async function running(...args) {
  const run = demo(...args);
  await expect.poll(() => run.output.stdout + run.output.stderr, patiently).toMatch(/running at|Error/);
  expect(run.output.stderr).toBe('');
  const [, url, password] = /(http:\S+)\n.* password (\S+)/.exec(run.output.stdout);

  const call = async (method, path, body, token) => {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const request = new Request(`${url}/prod-api${path}`, { method, headers, body: JSON.stringify(body) });
    return (await (await fetch(request)).json()).data;
  };
  const signIn = async (username) => (await call('POST', '/auth/login', { username, password }))?.accessToken;
  const stop = async () => {
    run.child.kill('SIGINT');
    expect(await run.ended).toMatchObject({ exitCode: 0, stderr: '' });
  };
  return { ...run, password, call, signIn, stop };
}

test(
  'a demo is made once, apart from real data, and kept until it is reset',
  { timeout: 300_000 },
  async () => {
    const [path, real] = [join(folder(), 'demo'), folder()];
    const first = await running(path, [], {
      OUTPOST_DATA: real,
      OUTPOST_DATABASE: 'not even a URL',
      OUTPOST_ADMIN_PASSWORD: 'short',
    });
    expect(readdirSync(real)).toEqual([]);
    expect(first.output.stdout).toMatch(
      /admin +administrator.*\n +manager +department manager.*\n +worker +field worker/,
    );
    for (const username of ['admin', 'manager']) expect(await first.signIn(username)).toBeTruthy();
    await first.call('POST', '/auth/password/forgot', { username: 'worker' });
    await expect.poll(() => first.output.stdout, patiently).toMatch(/^To worker@example\.com: .*\d{6}/m);
    const change = { oldPassword: first.password, newPassword: 'the choice of a worker' };
    await first.call('PUT', '/user/password', change, await first.signIn('worker'));

    expect(await demo(path, ['--reset']).ended).toMatchObject({
      exitCode: 1,
      stderr: 'This demo is running: stop it before you reset it.\n',
    });
    await first.stop();

    const interrupted = demo(path, ['--reset']);
    await expect.poll(() => interrupted.output.stdout, patiently).toContain('Making');
    interrupted.child.kill('SIGKILL');
    await interrupted.ended;

    const second = await running(path);
    expect(second.password).toBe(first.password);
    expect(second.output.stdout).toMatch(/worker +\(.*another password/);
    await second.stop();

    const third = await running(path, ['--reset']);
    expect(third.password).not.toBe(first.password);
    expect(await third.signIn('worker')).toBeTruthy();
  },
);

test('a folder that holds anything else is refused and left as it was, even with --reset', async () => {
  const path = folder();
  writeFileSync(join(path, 'outpost.db'), 'real data');

  expect(await demo(path, ['--reset']).ended).toEqual({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringMatching(/^The folder .* holds files that are not the demo's/),
  });
  expect(readdirSync(path)).toEqual(['outpost.db']);
  expect(readFileSync(join(path, 'outpost.db'), 'utf8')).toBe('real data');
});
