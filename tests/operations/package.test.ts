import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { withCompilerCache } from '../../scripts/dependencies.js';
import { folder } from '../support/cli';
import { chosenPassword, formWith, httpClient } from '../support/http-client';
import { launch } from '../support/program';
import { listenTo } from '../support/server-socket';

const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd, env: withCompilerCache() });

test(
  'installed from its tarball, away from the checkout, it runs the whole product',
  { timeout: 1_200_000 },
  async () => {
    const home = folder();
    await npm(process.cwd(), 'pack', '--pack-destination', home);
    const [tarball] = readdirSync(home);
    writeFileSync(
      join(home, 'package.json'),
      JSON.stringify({ private: true, allowScripts: { 'better-sqlite3': true } }),
    );
    const { stderr } = await npm(home, 'install', '--no-audit', '--no-fund', `./${tarball}`);
    expect(stderr).not.toContain('EBADENGINE');

    const outpost = (...args) =>
      launch(
        [join(home, 'node_modules/.bin/outpost')],
        args,
        { OUTPOST_ADMIN_PASSWORD: chosenPassword },
        home,
      );
    expect((await outpost('--version').ended).stdout).toBe(`${manifest.version}\n`);
    const server = outpost('serve');
    onTestFinished(server.kill);
    const url = await server.listening();

    const page = await (await fetch(url)).text();
    const files = [...page.matchAll(/(?:src|href)="\.\/(.+?)"/g)].map(([, file]) => file);
    expect(files).toContain('manifest.webmanifest');
    for (const file of [...files, 'sw.js', 'prod-api/openapi.json'])
      expect((await fetch(`${url}/${file}`)).status, file).toBe(200);

    // Between them, these load each part that is native, lazy or a process of its own.
    const admin = await httpClient(url).signIn();
    await admin.addColleague('kim');
    await listenTo(url, admin.accessToken, '/topic/dict');
    const roster = new File([await admin.must('GET', '/user/export')], 'users.xlsx');
    expect(await admin.must('POST', '/user/import?update=true', formWith(roster))).toMatchObject({
      unchanged: 2,
    });
    expect(await outpost('backup', 'outpost.backup').ended).toMatchObject({ exitCode: 0 });
    expect(await outpost('restore', 'outpost.backup', '--data', 'copy').ended).toMatchObject({ exitCode: 0 });
    const front = outpost('serve', '--api', `${url}/prod-api`);
    onTestFinished(front.kill);
    expect(await httpClient(await front.listening()).signIn()).toMatchObject({ tokenType: 'Bearer' });
  },
);
