import { ensureInstalled } from './dependencies.js';
import { ensureBuilt } from './dist.js';
import { runTool, stopWithNpm } from './run.js';

stopWithNpm();
await ensureInstalled();
await ensureBuilt();
await runTool('tsx', ['tests/bench/main.ts', ...process.argv.slice(2)]);
