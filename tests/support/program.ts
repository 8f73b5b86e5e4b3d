import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');

export const fromSource = [process.execPath, join(root, 'scripts/from-source.js')];
export const built = [process.execPath, join(root, 'dist/server/main.js')];

/** Runs `outpost` with no settings but these. The caller ends it. */
export function launch([program, ...first]: string[], args: string[], settings = {}, cwd?: string) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OUTPOST_'));
  const child = spawn(program, [...first, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), OUTPOST_PORT: '0', ...settings },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (text) => (output[stream] += text));
  const ended = once(child, 'close').then(([exitCode]) => ({ exitCode, ...output }));

  /** The address that a server prints once it listens. */
  const listening = () =>
    new Promise<string>((resolve, reject) => {
      const look = () => {
        const [, url] = /running at (\S+)\n/.exec(output.stdout) ?? [];
        if (url) resolve(url);
      };
      child.stdout.on('data', look);
      look();
      void ended.then(({ stderr }) => reject(new Error(`The server did not start: ${stderr}`)));
    });

  function stop(signal: NodeJS.Signals) {
    child.kill(signal);
    return ended;
  }
  return { child, output, ended, listening, stop, kill: () => stop('SIGKILL').then(() => {}) };
}
