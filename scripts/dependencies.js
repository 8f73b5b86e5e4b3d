import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from './find-program.js';
import { fail, run } from './run.js';

/** @typedef {Record<string, { version: string, optional?: boolean }>} Packages */

/** npm's own record of what it put in node_modules. */
const INSTALLED = 'node_modules/.package-lock.json';

/** @type {(json: string) => { packages: Packages }} */
const parseLockfile = JSON.parse;

const packagesIn = (/** @type {string} */ file) => parseLockfile(readFileSync(file, 'utf8')).packages;

/** Whether the packages that are installed in a folder are those of its lockfile. */
export function matchesLockfile(folder = '.') {
  if (!existsSync(join(folder, INSTALLED))) return false;
  const installed = packagesIn(join(folder, INSTALLED));
  return Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(
    ([path, { version, optional }]) => {
      const found = installed[path];
      // The empty path is the project itself, and most optional packages are for other platforms.
      return found ? found.version === version : path === '' || optional;
    },
  );
}

/** The environment for an install. With ccache on PATH, a machine compiles SQLite once for all its installs. */
export function withCompilerCache() {
  const { CC = 'cc', CXX = 'c++' } = process.env;
  return { ...process.env, ...(findProgram(['ccache']) && { CC: `ccache ${CC}`, CXX: `ccache ${CXX}` }) };
}

/** Installs the packages of the lockfile in a folder. With `quiet`, npm's report is shown only if it fails. */
export function install({ folder = '.', quiet = true }) {
  // Under `npm install --global` from a git URL, the outer command's settings would reach this one. The flags undo
  // them, but for --allow-scripts, which npm refuses in a project whatever its value.
  const env = { ...withCompilerCache(), npm_config_allow_scripts: undefined };
  return run('npm ci --include=dev --global=false --location=project --prefix=. --no-audit --no-fund', [], {
    cwd: folder,
    quiet,
    // On Windows npm is a batch file, which only a shell can start.
    shell: true,
    env,
  });
}

/** Refuses a Node that is too old, then installs the project's packages unless they are there already. */
export async function ensureInstalled({ quiet = true } = {}) {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 13) || major > 22)) {
    fail(`Outpost needs Node 20.19, or 22.13 or later, and this is Node ${process.versions.node}.`);
  }
  if (matchesLockfile()) return;

  console.log('Installing packages.');
  if (major === 20) {
    console.log(
      'On Node 20, better-sqlite3 compiles for a minute or two and needs Python and a C++ compiler.',
    );
  }
  await install({ quiet });
}
