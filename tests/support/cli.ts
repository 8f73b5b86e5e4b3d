import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { built, launch } from './program';

/** An empty folder for the running test. */
export function folder() {
  const path = mkdtempSync(join(tmpdir(), 'outpost-cli-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

/** Runs the built command until the test ends. */
export function outpost(args, settings = {}, command = built) {
  const run = launch(command, args, { OUTPOST_DATA: folder(), ...settings });
  onTestFinished(run.kill);
  return run;
}
