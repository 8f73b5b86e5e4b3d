import { ensureInstalled } from './dependencies.js';
import { ensureBuilt } from './dist.js';
import { startTemporaryCluster } from './postgres-cluster.js';
import { runTool, stopWithNpm, withEveryCore } from './run.js';

stopWithNpm();
await ensureInstalled();
await ensureBuilt();
const env = { ...withEveryCore(), OUTPOST_TEST_POSTGRES: (await startTemporaryCluster()).url };
await runTool('vitest', ['run', '--project', 'operations', ...process.argv.slice(2)], { env });
