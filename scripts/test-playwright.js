// Builds, and passes its arguments to `playwright test`.
import { installedChromium } from './chromium.js';
import { ensureInstalled } from './dependencies.js';
import { ensureBuilt } from './dist.js';
import { runTool, stopWithNpm } from './run.js';

stopWithNpm();
// A missing browser is reported now rather than after the install and the build.
installedChromium();
await ensureInstalled();
await ensureBuilt();
await runTool('playwright', ['test', ...process.argv.slice(2)]);
