import { existsSync, renameSync, rmSync } from 'node:fs';
import { StartupError } from '../startup-error';

export function refuseExisting(file: string) {
  if (existsSync(file)) throw new StartupError(`${file} exists already, and is left as it is.`);
}

/** Has `make` write a file under another name, which becomes `file` only once it is whole, and never in place of one. */
export async function wholeOrNothing<T>(file: string, make: (partial: string) => Promise<T>) {
  refuseExisting(file);
  const partial = `${file}.${process.pid}.partial`;
  function discard() {
    for (const ending of ['', '-wal', '-shm']) rmSync(partial + ending, { force: true });
  }
  function interrupt() {
    discard();
    process.exit(1);
  }

  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    const made = await make(partial);
    refuseExisting(file);
    renameSync(partial, file);
    return made;
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    discard();
  }
}
