import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureInstalled } from './dependencies.js';
import { ensureBuilt } from './dist.js';
import { stopWithNpm } from './run.js';

stopWithNpm();
await ensureInstalled();
await ensureBuilt();

// This process becomes `outpost`, with the same arguments, so signals and the exit status need no go-between.
const command = resolve('dist/server/main.js');
process.argv.splice(1, 1, command);
await import(pathToFileURL(command).href);
