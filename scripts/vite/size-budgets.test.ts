import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, createLogger } from 'vite';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { sizeBudgets } from './size-budgets.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'outpost-budgets-')));
const filler = (bytes) => randomBytes(bytes).toString('hex');

const site = {
  'index.html': '<script type="module" src="/main.js"></script>',
  'main.js': `import './main.css'; import('./login.js'); import('./users.js');`,
  'main.css': 'body { margin: 0 }',
  'login.js': `import './login.css'; import './form.js'; import('./help.js');`,
  'login.css': 'form { margin: 0 }',
  'users.js': `import './users.css'; import './form.js'; console.log('${filler(20_000)}');`,
  'users.css': 'table { margin: 0 }',
  'form.js': `console.log('${filler(5000)}');`,
  'help.js': `console.log('help');`,
};

const login = { name: 'Login', modules: ['login.js'], maxGzipBytes: 10_000 };

/** Builds the site and returns what the build printed. */
async function buildWith(...budgets) {
  const info = vi.fn();
  const customLogger = { ...createLogger('silent'), info };
  await build({ root, configFile: false, logLevel: 'silent', customLogger, plugins: [sizeBudgets(budgets)] });
  return info.mock.calls.join('\n');
}

let loginBytes = 0;

beforeAll(async () => {
  for (const [name, text] of Object.entries(site)) writeFileSync(join(root, name), text);
  await buildWith();
  loginBytes = readdirSync(join(root, 'dist'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /(index|login|form)\b.*\.(html|css|js)$/.test(file))
    .reduce((sum, file) => sum + gzipSync(readFileSync(join(root, 'dist', file))).length, 0);
});
afterAll(() => rmSync(root, { recursive: true }));

test('counts the HTML, the entry, the page, and their static imports and styles, but nothing lazy', async () => {
  expect(await buildWith(login)).toContain(`Login needs ${loginBytes.toLocaleString('en-US')} bytes`);
});

test('passes at the limit and fails one byte over, naming the largest file first', async () => {
  expect(await buildWith({ ...login, maxGzipBytes: loginBytes })).toContain('within its budget');
  await expect(buildWith({ ...login, maxGzipBytes: loginBytes - 1 })).rejects.toThrow(
    /Login needs [\d,]+ bytes .* over its budget .* files:\s+assets\/form-\S+\.js: [\d,]+ bytes/,
  );
});

test('holds each page to its own budget', async () => {
  const users = { ...login, name: 'Users', modules: ['users.js'] };
  await expect(buildWith(login, users)).rejects.toThrow(/Users needs .* over its budget/);
});

test('fails when the page is not in the build, rather than measuring too little', async () => {
  await expect(buildWith({ ...login, modules: ['moved.js'] })).rejects.toThrow(
    'moved.js is not in the build',
  );
});
