// npm runs this before it packs, which includes installing from a git URL, and after an install in a checkout.
import { ensureInstalled } from './dependencies.js';
import { ensureBuilt } from './dist.js';

// `npm ci` is how the other scripts install, and they build when they need to.
if (process.env.npm_command !== 'ci') {
  await ensureInstalled();
  await ensureBuilt();
}
