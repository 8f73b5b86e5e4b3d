// Lays an example module over a copy of the project, as a team that adopts it would. The project itself stays without it.
//   demo            runs the demo with today's example
//   test [current]  checks, tests and builds today's example
//   test [released] checks and tests the example of release 2.0.0, which teams have copied
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { runChecks } from './checks.js';
import { ensureInstalled } from './dependencies.js';
import { run, stopWithNpm } from './run.js';

const examples = { current: 'examples/inspections', released: 'tests/fixtures/example-2.0.0' };

/** For a module that declares its own endpoints: its test, and those that walk every endpoint, message or menu. */
const tests = ['inspections', 'endpoints', 'probes', 'logs.test', 'first-run', 'i18n/messages'];

/** Returns the copy's folder, which is removed on exit. */
function copyWith(/** @type {string} */ example) {
  const copy = mkdtempSync(join(tmpdir(), 'outpost-example-'));
  process.on('exit', () => rmSync(copy, { recursive: true }));
  const leftOut = /^(\.git|dist.*|data|demo-data|examples|test-results)$/;
  const filter = (/** @type {string} */ path) => basename(path) !== 'node_modules';
  for (const name of readdirSync('.'))
    if (!leftOut.test(name)) cpSync(name, join(copy, name), { recursive: true, filter });
  cpSync(example, copy, { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  return copy;
}

const sourceFiles = (/** @type {string} */ example) =>
  readdirSync(example, { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file));

const testers = {
  async current() {
    const cwd = copyWith(examples.current);
    await runChecks({ cwd, lint: sourceFiles(examples.current), tests: ['modules/inspections'] });
    await run(process.execPath, ['scripts/build.js'], { cwd });
  },
  // Its format and its unused exports are as they were released, and a second build would show nothing new.
  released: () =>
    runChecks({
      cwd: copyWith(examples.released),
      lint: sourceFiles(examples.released),
      tests,
      without: ['oxfmt', 'knip'],
    }),
};

stopWithNpm();
await ensureInstalled();

const [what, ...args] = process.argv.slice(2);
if (what === 'demo') {
  await run(process.execPath, ['scripts/start.js', 'demo', ...args], { cwd: copyWith(examples.current) });
} else {
  const unknown = args.find((name) => !(name in testers));
  if (unknown) {
    console.error(`There is no example "${unknown}". Name current or released, or nothing for both.`);
    process.exit(2);
  }
  for (const [name, test] of Object.entries(testers)) {
    if (args.length > 0 && !args.includes(name)) continue;
    console.log(`== The ${name} example`);
    await test();
  }
}
