import { ensureInstalled } from './dependencies.js';
import { startTemporaryCluster } from './postgres-cluster.js';
import { runTool, stopWithNpm } from './run.js';

stopWithNpm();
await ensureInstalled();
const env = { ...process.env, OUTPOST_TEST_POSTGRES: (await startTemporaryCluster()).url };
await runTool('vitest', ['run', '--project', 'server', ...process.argv.slice(2)], { env });
