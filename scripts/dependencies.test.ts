import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../tests/support/cli';

test('the install of a git checkout ignores the flags of the global install that fetched it', () => {
  const project = folder();
  const manifest = { name: 'empty', scripts: { postinstall: 'echo installed here' } };
  writeFileSync(join(project, 'package.json'), JSON.stringify(manifest));
  writeFileSync(join(project, 'package-lock.json'), JSON.stringify({ lockfileVersion: 3, packages: {} }));

  const dependencies = new URL('dependencies.js', import.meta.url).href;
  const script = `await (await import('${dependencies}')).install({ quiet: false })`;
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: project,
    encoding: 'utf8',
    env: {
      ...process.env,
      npm_config_global: 'true',
      npm_config_prefix: folder(),
      npm_config_allow_scripts: 'better-sqlite3',
    },
  });
  expect(output).toContain('installed here');
});
