import { runChecks } from './checks.js';
import { ensureInstalled } from './dependencies.js';
import { stopWithNpm } from './run.js';

stopWithNpm();
await ensureInstalled();
await runChecks({ tests: process.argv.slice(2) });
