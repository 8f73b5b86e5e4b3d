import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** The commit of release 2.0.0. */
const commit = 'c995206';

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'outpost');

/**
 * The folder of a checkout of release 2.0.0, installed and built by its own scripts. That takes minutes, so it is
 * kept for the next run. The repository must have its history.
 */
export function releasedBuild() {
  const folder = join(cache, `release-${commit}`);
  if (existsSync(folder)) return folder;

  console.log('Building release 2.0.0.');
  const unfinished = `${folder}.${process.pid}`;
  mkdirSync(unfinished, { recursive: true });
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: unfinished });
  try {
    run('git', 'clone', '--quiet', '--no-checkout', join(import.meta.dirname, '../..'), '.');
    run('git', 'checkout', '--quiet', commit);
    run('npm', 'ci');
    run('npm', 'run', 'build');
    renameSync(unfinished, folder);
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
  return folder;
}
