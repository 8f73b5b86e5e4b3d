import { readFileSync } from 'node:fs';
import { parseAst, transformWithOxc } from 'vite';
import { expect, test } from 'vitest';
import { oldestBrowsers } from '../lint/oldest-browsers.js';
import { browserSupport } from './browser-support';

function build(code, harmless = {}) {
  const context = {
    parse: parseAst,
    error(message) {
      throw new Error(message);
    },
  };
  const modules = { '/app/node_modules/@some/package/index.js': { code } };
  return browserSupport(harmless).generateBundle.call(context, {}, { 'a.js': { type: 'chunk', modules } });
}

test.for([
  ['Promise.withResolvers();', 'Promise.withResolvers'],
  ['a.union(b);', '.union()'],
  ['a instanceof OffscreenCanvas;', 'OffscreenCanvas'],
  ['/(?<!a)b/.test(c);', 'lookbehind'],
])('a package that holds `%s` fails the build until it is listed', async ([code, name]) => {
  await expect(build(code)).rejects.toThrow(`@some/package uses ${name}, which is missing from`);
  await expect(build(code, { '@some/package': [name] })).resolves.toBeUndefined();
});

test('a package’s own names are no features', async () => {
  await expect(build('const { navigation } = a; navigation.go(b.scheduler);')).resolves.toBeUndefined();
});

test.for(['README.md', 'README.zh-CN.md', 'public/old-browser.js'])(
  '%s names the oldest browsers',
  (file) => {
    const { safari, ios, edge, firefox } = oldestBrowsers;
    for (const name of [`Safari ${safari}`, `iPadOS ${ios}`, `Edge ${edge}`, `Firefox ${firefox}`])
      expect(readFileSync(file, 'utf8')).toContain(name);
  },
);

test.for([
  ['public/first-paint.js', 'es2017'],
  ['public/old-browser.js', 'es2015'],
])('%s has no syntax newer than %s', async ([file, oldest]) => {
  const compiled = async (target) =>
    (await transformWithOxc(readFileSync(file, 'utf8'), file, { target })).code;
  expect(await compiled(oldest)).toBe(await compiled('esnext'));
});
