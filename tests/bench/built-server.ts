import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chosenPassword, httpClient } from '../support/http-client';
import { built, launch } from '../support/program';

/** Of a process and its children, from Linux's /proc. */
function residentBytes(pid): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return children.reduce((sum, child) => sum + residentBytes(child), own);
  } catch {
    return 0;
  }
}

interface Options {
  /** Fills the SQLite file before the server starts. */
  prepare?: (file: string) => unknown;
  settings?: object;
  /** Another build's command. */
  program?: string[];
}

/** The built server on a new SQLite file, with its administrator signed in. */
export async function startBuiltServer({ prepare, settings, program = built }: Options = {}) {
  const data = mkdtempSync(join(tmpdir(), 'outpost-bench-'));
  await prepare?.(join(data, 'outpost.db'));
  const run = launch(program, ['serve'], {
    OUTPOST_DATA: data,
    OUTPOST_ADMIN_PASSWORD: chosenPassword,
    ...settings,
  });
  // Its log is written, as in production, and not kept.
  run.child.stderr.removeAllListeners('data').resume();
  const kill = () => run.child.kill('SIGKILL');
  process.once('exit', kill);
  const url = await run.listening();
  const admin = await httpClient(url).signIn();
  const megabytes = () => residentBytes(run.child.pid) / 1e6;

  /** What `work` gives, how long it takes, and the most memory that the server holds meanwhile. */
  async function measure(work) {
    let peakMb = megabytes();
    const sampler = setInterval(() => (peakMb = Math.max(peakMb, megabytes())), 10);
    const started = performance.now();
    const result = await work().finally(() => clearInterval(sampler));
    return { result, ms: performance.now() - started, peakMb: Math.max(peakMb, megabytes()) };
  }

  async function stop() {
    process.off('exit', kill);
    await run.stop('SIGTERM');
    rmSync(data, { recursive: true });
  }
  const signal = (name: NodeJS.Signals) => void run.child.kill(name);
  return {
    url,
    admin,
    signal,
    account: { username: 'admin', password: chosenPassword },
    megabytes,
    measure,
    stop,
  };
}
