import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder for the running test. */
export function folder() {
  const path = mkdtempSync(join(tmpdir(), 'outpost-cli-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

/** Runs the command from its source, until the test ends. */
export function outpost(args, settings = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OUTPOST_'));
  const child = spawn(
    process.execPath,
    ['--import', 'tsx', join(import.meta.dirname, '../../server/cli/main.ts'), ...args],
    {
      env: { ...Object.fromEntries(inherited), OUTPOST_DATA: folder(), OUTPOST_PORT: '0', ...settings },
    },
  );
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (text) => (output[stream] += text));
  const ended = once(child, 'close').then(([exitCode]) => ({ exitCode, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, output, ended };
}
