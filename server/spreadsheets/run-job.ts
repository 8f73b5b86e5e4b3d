import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { extname, join } from 'node:path';
import { second } from '../clock';
import { invalidField } from '../refusal';
import type { Job, Reply } from './jobs';
import { oneAtATime } from './one-at-a-time';
import { tooMuchInside } from './unreadable';

const heapMegabytes = 160;
const residentBytes = 340_000_000;
const deadlineMs = 30 * second;

/** A process that has stayed this small waits a while for the next job, such as the import after a preview. */
const reusableBytes = 100_000_000;
const idleMs = 10 * second;

let idle: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;
const inTurn = oneAtATime();

async function start() {
  // The build puts the entry beside this code. From source it is TypeScript, and needs its loader.
  const extension = extname(import.meta.filename);
  const loader = extension === '.ts' ? ['--import', 'tsx'] : [];
  const child = fork(join(import.meta.dirname, `sheet-process${extension}`), [String(residentBytes)], {
    cwd: import.meta.dirname,
    execArgv: [
      ...loader,
      `--max-old-space-size=${heapMegabytes}`,
      '--max-semi-space-size=4',
      '--optimize-for-size',
    ],
    // It reads strangers' files, and has no use for the database's password.
    env: {},
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const [first] = (await Promise.race([once(child, 'message'), once(child, 'exit')])) as unknown[];
  if (first !== 'ready') throw new Error('The sheet process did not start');
  return child;
}

function take() {
  const waiting = idle;
  idle = undefined;
  clearTimeout(waiting?.timer);
  return waiting?.child.connected ? waiting.child : start();
}

function keep(child: ChildProcess) {
  child.unref();
  child.channel?.unref();
  idle = { child, timer: setTimeout(() => child.connected && child.disconnect(), idleMs).unref() };
}

/** Nothing if the process had to be ended, for its memory or its time. */
function replyOf(child: ChildProcess, job: Job) {
  const deadline = setTimeout(() => child.kill('SIGKILL'), deadlineMs);
  return new Promise<Reply | undefined>((resolve, reject) => {
    child.on('message', (reply: Reply) => resolve(reply));
    child.on('exit', () => resolve(undefined)).on('error', reject);
    // A process that dies while it is being written to is reported by its exit.
    child.send(job, () => {});
  }).finally(() => {
    clearTimeout(deadline);
    child.removeAllListeners('message').removeAllListeners('exit').removeAllListeners('error');
  });
}

/** Does a job in the sheet process, of which a server has one at most. */
export const runJob = (job: Job) =>
  inTurn(async () => {
    const child = await take();
    const reply = await replyOf(child, job);
    if (reply && reply.residentBytes < reusableBytes) keep(child);
    else child.kill('SIGKILL');

    if (!reply) throw invalidField('file', tooMuchInside);
    if ('fault' in reply) throw new Error(reply.fault);
    if ('refusal' in reply) throw invalidField(reply.refusal.field, reply.refusal.wording);
    return reply.result;
  });
