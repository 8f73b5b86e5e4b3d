import { ensureInstalled } from './dependencies.js';
import { runTool, stopWithNpm } from './run.js';

/** @type {Parameters<typeof runTool>[]} */
const checks = [
  ['oxlint', ['--type-aware', '--deny-warnings']],
  ['oxfmt', ['--check']],
  ['tsc', ['--project', '.']],
  ['tsc', ['--project', 'server']],
  ['tsc', ['--project', 'sw']],
  ['tsc', ['--project', 'scripts']],
  ['knip', []],
  ['vitest', ['run', '--project', 'server', '--project', 'console', ...process.argv.slice(2)]],
];

stopWithNpm();
await ensureInstalled();
for (const [tool, args] of checks) {
  console.log('>', tool, ...args);
  await runTool(tool, args);
}
