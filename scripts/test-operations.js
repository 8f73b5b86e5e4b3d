import { ensureInstalled } from './dependencies.js';
import { ensureBuilt } from './dist.js';
import { startTemporaryCluster } from './postgres-cluster.js';
import { runTool, stopWithNpm } from './run.js';

stopWithNpm();
await ensureInstalled();
await ensureBuilt();
const env = { ...process.env, OUTPOST_TEST_POSTGRES: (await startTemporaryCluster()).url };
await runTool('vitest', ['run', '--project', 'operations', ...process.argv.slice(2)], { env });
