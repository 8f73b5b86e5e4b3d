import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import plugin from './plugin.js';

const DIRECTION = 'outpost(import-direction)';
const ORDER = 'outpost(import-order)';
const TOO_NEW = 'outpost(oldest-browsers)';
const RESTRICTED = 'eslint(no-restricted-imports)';

/** For each folder, what its files may and may not import. */
const imports = {
  'src/app': {
    may: ['./x', '@/shell/x', '@/features/users/users-page', '@/api/x', '#contract/users'],
    mayNot: [
      '../shell/x',
      '@/app/x',
      '../../server/app',
      '@/../server/app',
      '../../contract/users',
      '../../sw/x',
    ],
  },
  'src/shell': {
    may: ['@/manage/x', '@/session/x', '@/ui/x'],
    mayNot: ['@/app/x', '@/features/users/users-page', '@/features/users/queries'],
  },
  'src/features/brand-new': {
    may: ['./x', './parts/x', '@/features/users/queries', '@/manage/x', '@/offline/react', '@/i18n/x'],
    mayNot: [
      '@/features/users/user-form',
      '../users/queries',
      '@/features/brand-new/queries',
      '@/shell/x',
      '@/app/x',
    ],
  },
  'src/features/users/parts': { may: ['../x'], mayNot: ['../../roles/queries', '../../../ui/x'] },
  'src/manage': {
    may: ['@/session/x', '@/preferences/x'],
    mayNot: ['@/features/users/queries', '@/shell/x'],
  },
  'src/sync': { may: ['@/session/x', '@/actions/x', '@/offline/x'], mayNot: ['@/manage/x'] },
  'src/actions': { may: ['@/session/x', '@/ui/x'], mayNot: ['@/sync/x'] },
  'src/session': { may: ['@/offline/x', '@/ui/x', 'react'], mayNot: ['@/sync/x', '@/actions/x'] },
  'src/offline': {
    may: ['@/api/x', 'idb-keyval', 'zustand/vanilla'],
    mayNot: ['@/session/x', '@/ui/x', '@/i18n/x'],
  },
  'src/api': { may: ['#contract/users'], mayNot: ['@/offline/x', '@/ui/x', '@/preferences/x'] },
  'src/ui': {
    may: ['@/i18n/x', '@/preferences/x', '#contract/language'],
    mayNot: ['@/api/x', '#contract/users'],
  },
  'src/i18n': { may: ['@/preferences/x'], mayNot: ['@/session/x', '#contract/users'] },
  'src/preferences': { may: ['#contract/language'], mayNot: ['@/offline/x'] },
  'src/brand-new': { may: ['./x'], mayNot: ['@/api/x'] },
  sw: { may: ['./x', '@/offline/x', '@/api/x', '#contract/users'], mayNot: ['@/session/x', '../src/api/x'] },
  'server/modules/users': {
    may: ['../../db/x', '#contract/users', '../../../package.json'],
    mayNot: ['@/api/x', '../../../src/api/x', '../../../contract/users'],
  },
  contract: { may: ['./x', 'zod/mini'], mayNot: ['@/api/x', '../server/app', '#contract/x'] },
  'tests/support': { may: ['../../server/app', '@/app/x'], mayNot: [] },
};

/** Likewise, inside the server. */
const serverImports = {
  'server/db': { may: ['./x', '../clock'], mayNot: ['../live/x', '../own-modules', '../http/x'] },
  'server/db/migrations': { may: ['../x'], mayNot: ['../../modules/users/x'] },
  'server/http': { may: ['../identity/x', '../db/x'], mayNot: ['../modules/access/x', '../records/x'] },
  'server/records': { may: ['../http/x', '../modules/sync/x'], mayNot: ['../modules/config/x'] },
  'server/modules/auth': { may: ['../two-factor/x'], mayNot: ['../logs/x', '../vehicles/x'] },
  'server/modules/two-factor': { may: ['../users/x'], mayNot: ['../auth/x'] },
  'server/modules/departments': { may: ['../../records/x'], mayNot: ['../users/x', '../../housekeeping'] },
  'server/modules/vehicles': {
    may: ['./parts/x', '../users/x', '../../records/x', '../../own-module'],
    mayNot: ['../../own-modules', '../../app', '../first-run/x', '../inspections/x'],
  },
  'server/brand-new': { may: ['./x'], mayNot: ['../clock'] },
  'server/cli': { may: ['../app', '../modules/vehicles/x'], mayNot: ['../brand-new/x'] },
};

const importing = (specifier, name = 'thing') =>
  `import { ${name} } from '${specifier}'; console.log(${name});`;
const routerHook = importing('@tanstack/react-router', 'useSearch');

const importCases = (table, rule) =>
  Object.entries(table).flatMap(([folder, { may, mayNot }]) =>
    [...may, ...mayNot].map((specifier, index) => [
      `${folder}/case-${index}.ts`,
      importing(specifier),
      may.includes(specifier) ? [] : [rule],
    ]),
  );

/** A file, its code, and the rules that it breaks. */
const cases = [
  ...importCases(imports, DIRECTION),
  ...importCases(serverImports, ORDER),
  ['server/http/typed.ts', `import type { A } from '../modules/users/x'; export type B = A;`, [ORDER]],
  ['server/db/lazy.ts', `await import('../live/x');`, [ORDER]],
  ['server/clock.ts', importing('./db/x'), [ORDER]],
  ['server/db/any.test.ts', importing('../app'), []],
  ['src/ui/lazy.ts', `await import('@/app/x');`, [DIRECTION]],
  ['src/ui/typed.ts', `export type User = import('#contract/users').User;`, [DIRECTION]],
  ['src/api/client.test.ts', importing('../../server/app') + importing('react', 'other'), []],

  ['src/api/hook.ts', importing('react'), [RESTRICTED]],
  ['src/offline/styled.ts', importing('@chakra-ui/react'), [RESTRICTED]],
  ['src/offline/bound.ts', importing('./react'), [RESTRICTED]],
  ['src/offline/react.ts', importing('react'), []],
  ['sw/bound.ts', importing('@/offline/react'), [RESTRICTED]],

  ['src/features/users/hook.ts', routerHook, [RESTRICTED]],
  ['src/manage/hook.ts', routerHook, [RESTRICTED]],
  ['src/features/login/hook.ts', routerHook, []],
  ['src/shell/hook.ts', routerHook, []],
  ['src/features/users/link.ts', importing('@tanstack/react-router', 'Link'), []],

  ['src/ui/link.ts', `console.log(URL.canParse('a'));`, [TOO_NEW]],
  ['sw/answer.ts', 'console.log(Response.json({}));', [TOO_NEW]],
  ['contract/groups.ts', 'console.log(Object.groupBy([], String));', [TOO_NEW]],
  ['src/ui/canvas.ts', 'console.log(new OffscreenCanvas(1, 1));', [TOO_NEW]],
  ['src/ui/idle.ts', 'requestIdleCallback(console.log);', [TOO_NEW]],
  ['src/ui/seen.ts', 'document.body.checkVisibility();', [TOO_NEW]],
  ['src/ui/behind.ts', 'console.log(/(?<=a)b/);', [TOO_NEW]],
  ['src/ui/tested.ts', 'navigator.setAppBadge?.(1); document.body.checkVisibility?.();', []],
  ['src/ui/old.ts', 'console.log(AbortSignal.timeout(1), [2, 1].toSorted(), new Response().json());', []],
  ['src/ui/own.ts', 'export const go = (navigation) => navigation.back();', []],
  ['contract/either.ts', `import * as z from 'zod/mini'; console.log(z.union([]));`, []],
  ['server/db/link.ts', `console.log(URL.canParse('a'));`, []],

  ['src/ui/everything.ts', `export * from './x';`, ['outpost(no-barrels)']],
  ['src/ui/something.ts', `export { thing } from './x';`, ['outpost(no-barrels)']],
  ['server/utils/text.ts', 'export const a = 1;', ['outpost(no-utils)']],
  ['src/ui/BigButton.ts', 'export const a = 1;', ['unicorn(filename-case)']],
  ['src/ui/unnamed.ts', 'export default 1;', ['import(no-default-export)']],
  ['tool.config.ts', 'export default 1;', []],
  ['src/ui/hen.ts', `${importing('./egg', 'egg')} export const hen = 1;`, ['import(no-cycle)']],
  ['src/ui/egg.ts', `${importing('./hen', 'hen')} export const egg = 1;`, ['import(no-cycle)']],

  [
    'server/skipped.test.ts',
    `import { expect, test } from 'vitest'; test.skip('a', () => expect(1).toBe(1));`,
    ['vitest(no-disabled-tests)'],
  ],
  [
    'server/focused.test.ts',
    `import { expect, test } from 'vitest'; test.only('a', () => expect(1).toBe(1));`,
    ['vitest(no-focused-tests)'],
  ],
  ['server/empty.test.ts', `import { test } from 'vitest'; test('a', () => {});`, ['vitest(expect-expect)']],
  [
    'tests/e2e/skipped.spec.ts',
    `${importing('@playwright/test', 'test')} test.skip('a', () => {});`,
    ['eslint(no-restricted-properties)'],
  ],
];

let diagnostics;

beforeAll(() => {
  const root = mkdtempSync(join(tmpdir(), 'outpost-lint-'));
  for (const file of [
    '.oxlintrc.json',
    'scripts/lint/plugin.js',
    'scripts/lint/browser-support.js',
    'scripts/lint/oldest-browsers.js',
  ])
    cpSync(file, join(root, file));
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
  for (const [file, code] of cases) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), code);
  }
  const oxlint = [
    resolve('node_modules/oxlint/bin/oxlint'),
    '--format=json',
    '--ignore-pattern=node_modules',
  ];
  const { stdout } = spawnSync(process.execPath, oxlint, { cwd: root, encoding: 'utf8' });
  rmSync(root, { recursive: true });
  ({ diagnostics } = JSON.parse(stdout));
});

test.each(cases)('%s holding `%s` breaks %j', (file, _code, rules) => {
  expect(diagnostics.filter(({ filename }) => filename === file).map(({ code }) => code)).toEqual(rules);
});

test('an order that lists a part twice, as a cycle would need, is refused', () => {
  const context = { filename: resolve('server/db/x.ts'), options: [{ server: [['db'], ['live'], ['db']] }] };
  expect(() => plugin.rules['import-order'].create(context)).toThrow('db has two rows');
});
