import { ensureInstalled } from './dependencies.js';
import { startTemporaryCluster } from './postgres-cluster.js';
import { runTool, stopWithNpm, withEveryCore } from './run.js';

/** These send the database no SQL that other tests do not, so only the full run repeats them on PostgreSQL. */
const withoutOwnSql = [
  '{contract,scripts}/**',
  'server/demo/**',
  'server/http/{console-files,limits,request-log}.test.ts',
  'server/live/refusals.test.ts',
  'server/modules/user-files/{layouts,reading,refusals,statuses}.test.ts',
  'tests/properties/!(lists|snapshots|described-*|record-simulation).test.ts',
];
const projects = ['--project=server', '--project=properties'];
const scope = process.env.OUTPOST_TEST_FULL
  ? [...projects, '--project=cli']
  : [...projects, ...withoutOwnSql.map((files) => `--exclude=${files}`)];

stopWithNpm();
await ensureInstalled();
const env = { ...withEveryCore(), OUTPOST_TEST_POSTGRES: (await startTemporaryCluster()).url };
await runTool('vitest', ['run', ...scope, ...process.argv.slice(2)], { env });
