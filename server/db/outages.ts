// The two ways in which a sound database lets a sound request down. Both pass, so neither is a fault.

/** PostgreSQL cannot be reached, or is stopping or starting. */
export class DatabaseAway extends Error {}

const codeOf = (error: unknown) => (error instanceof Error && 'code' in error ? error.code : undefined);

/** SQLite is busy only when another process has held its lock for seconds. */
export const isDatabaseAway = (error: unknown) =>
  error instanceof DatabaseAway || codeOf(error) === 'SQLITE_BUSY';

export const isDiskFull = (error: unknown) =>
  ['SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', '53100'].includes(String(codeOf(error)));

/** For book-keeping that a read does on the side: reading must go on when nothing can be written. */
export function unlessDiskFull(error: unknown) {
  if (!isDiskFull(error)) throw error;
}
