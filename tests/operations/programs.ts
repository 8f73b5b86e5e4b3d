import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { connect } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { findProgram } from '../../scripts/find-program.js';
import { folder } from '../support/cli';

/** For the files of a program that does not run as root. */
export function openFolder() {
  const path = folder();
  chmodSync(path, 0o755);
  return path;
}

/** Runs an installed server until the test ends, and waits for it to listen on its port. */
export async function startProgram(name, args, port) {
  const child = spawn(findProgram([name], ['/usr/sbin']) ?? name, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const ended = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await ended;
  });

  async function isListening() {
    const socket = connect(port, '127.0.0.1');
    return once(socket, 'connect').then(
      () => Boolean(socket.destroy()),
      () => log,
    );
  }
  await expect.poll(isListening).toBe(true);
}
