import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTool } from './run.js';

const SOURCES = [
  'contract',
  'index.html',
  'modules',
  'package-lock.json',
  'package.json',
  'public',
  'scripts/vite',
  'server',
  'src',
  'sw',
  'tsconfig.base.json',
  'tsconfig.json',
  'vite.config.ts',
];
const OUTPUTS = ['dist/web/index.html', 'dist/server/main.js'];

/** Holds the hash of the sources that the last complete build was made from. */
const STAMP = 'dist/.sources';

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesAt(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesAt(join(path, name)));
}

/** By content, since a deleted file leaves no newer time behind and a copied one may bring an older. */
function hashSources() {
  const hash = createHash('sha256');
  for (const file of SOURCES.flatMap(filesAt).toSorted()) {
    if (!file.includes('.test.')) hash.update(file).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** Builds the console and the server. With `quiet`, Vite's report is shown only if it fails. */
export async function build({ quiet = false } = {}) {
  const sources = hashSources();
  // Under any other NODE_ENV, Vite would bundle React's development build.
  const options = { quiet, env: { ...process.env, NODE_ENV: 'production' } };
  rmSync(STAMP, { force: true });
  console.log('Building the console.');
  await runTool('vite', ['build'], options);
  console.log('Building the server.');
  await runTool('vite', ['build', '--ssr'], options);
  writeFileSync(STAMP, sources);
}

/** Builds, quietly, unless dist was made from the present sources. */
export async function ensureBuilt() {
  const complete = [STAMP, ...OUTPUTS].every((file) => existsSync(file));
  if (!complete || readFileSync(STAMP, 'utf8') !== hashSources()) await build({ quiet: true });
}
