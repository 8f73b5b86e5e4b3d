import { ensureInstalled } from './dependencies.js';
import { ensureBuilt } from './dist.js';
import { runTool, stopWithNpm } from './run.js';

stopWithNpm();
await ensureInstalled();
await ensureBuilt();
await runTool('playwright', ['test', '--project=other-browsers', ...process.argv.slice(2)]);
