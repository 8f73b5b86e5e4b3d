import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { releasedBuild } from '../support/released-build';
import { startBuiltServer } from './built-server';
import { median, judge, round } from './report';

/** The servers of release 2.0.0 and of this build, in that order. The release's own code gives both the same users. */
export async function startWithBaseline(users: number) {
  const release = releasedBuild();
  const fill = `const { organisation } = await import('./tests/bench/data.ts');
    await organisation(${users - 1})(process.argv[1]);`;
  const prepare = (file: string) =>
    execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', fill, file], {
      cwd: release,
    });
  return [
    await startBuiltServer({ prepare, program: [process.execPath, join(release, 'dist/server/main.js')] }),
    await startBuiltServer({ prepare }),
  ];
}

/** Judges the median of this build's times as a share of the release's. */
export function judgeGain(measure: string, [released, now]: number[][], atMost: number) {
  const detail = `${round(median(now))} against ${round(median(released))} ms`;
  judge(`${measure}: times 2.0.0's`, median(now) / median(released), { atMost }, detail);
}
