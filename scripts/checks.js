import { runTool, withEveryCore } from './run.js';

/**
 * Lint, format, types and dead code, and then the tests that need only Node. Stops at the first failure.
 * @param {{ lint?: string[], tests?: string[], without?: string[], cwd?: string }} only
 * Paths to lint, arguments for Vitest, and tools to leave out.
 */
export async function runChecks({ lint = [], tests = [], without = [], cwd = '.' }) {
  /** @type {Parameters<typeof runTool>[]} */
  const checks = [
    ['oxlint', ['--type-aware', '--deny-warnings', ...lint]],
    ['oxfmt', ['--check']],
    ['tsc', ['--project', '.']],
    ['tsc', ['--project', 'server']],
    ['tsc', ['--project', 'sw']],
    ['tsc', ['--project', 'scripts']],
    ['knip', []],
    ['vitest', ['run', '--project', '!operations', ...tests]],
  ];
  for (const [tool, args] of checks) {
    if (without.includes(tool)) continue;
    console.log('>', tool, ...args);
    await runTool(tool, args, { cwd, env: withEveryCore() });
  }
}
