import { access, constants, mkdir } from 'node:fs/promises';
import { type AddressInfo, isIPv6 } from 'node:net';
import { join, resolve } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { newPassword } from '#contract/fields';
import { limits } from '#contract/limits';
import { buildApp } from '../app';
import { isPostgresUrl, openDatabase } from '../db/connect';
import { inProcessBus } from '../live/bus';
import { argon2Passwords, isCommonPassword } from '../modules/auth/passwords';
import { adminUsername, issueAdminPassword } from '../modules/first-run/admin-password';
import { ensureFirstData } from '../modules/first-run/first-data';
import { reasonOf, StartupError } from '../startup-error';

export interface Settings {
  port: number;
  host: string;
  data: string;
  database?: string;
  web: string;
  adminPassword?: string | undefined;
}

async function checkAdminPassword(password: string) {
  if (!newPassword.safeParse(password).success) {
    throw new StartupError(
      `OUTPOST_ADMIN_PASSWORD must have ${limits.passwordMin} to ${limits.passwordMax} characters.`,
    );
  }
  if (await isCommonPassword(password)) {
    throw new StartupError('OUTPOST_ADMIN_PASSWORD is too common: choose another.');
  }
}

async function databaseLocation({ database, data }: Settings) {
  if (database) {
    // Checked here because the flag parser would repeat the value, password and all.
    if (isPostgresUrl(database)) return database;
    throw new StartupError('--database (OUTPOST_DATABASE) must be a URL that starts with postgres://.');
  }
  const folder = resolve(data);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch {
    throw new StartupError(`Cannot write to the folder ${folder}: fix that, or choose another with --data.`);
  }
  return join(folder, 'outpost.db');
}

/** Returns the address to open. */
async function listen(app: FastifyInstance, { host, port }: Settings) {
  try {
    await app.listen({ host, port });
  } catch (error) {
    const reason = reasonOf(error);
    throw new StartupError(
      reason.includes('EADDRINUSE')
        ? `Port ${port} is already in use: stop what uses it, or choose another with --port.`
        : `Cannot listen on --host ${host} and --port ${port} (${reason}).`,
    );
  }
  const bound = app.server.address() as AddressInfo;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${bound.port}`;
}

/** Resolves at the first signal. A second one finds no handler, and ends the process at once. */
const stopSignal = () =>
  new Promise<void>((done) => {
    const stop = () => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      done();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });

/** Runs the server until it is told to stop. */
export async function serve(settings: Settings) {
  if (settings.adminPassword) await checkAdminPassword(settings.adminPassword);
  const db = await openDatabase(await databaseLocation(settings));
  const storage = { db, clock: Date, bus: inProcessBus() };
  const passwords = argon2Passwords();
  let app: FastifyInstance | undefined;

  try {
    await ensureFirstData(storage);
    app = await buildApp({ ...storage, passwords, web: settings.web });
    const address = await listen(app, settings);
    // Only now: a second start that finds the port busy must not void the password that the first printed.
    const password = await issueAdminPassword(storage, passwords, settings.adminPassword);

    const stopped = stopSignal();
    const hint = password ? `Sign in as ${adminUsername} with the password ${password}\n` : '';
    process.stdout.write(`Outpost is running at ${address}\n${hint}`);
    await stopped;
  } finally {
    await app?.close();
    await db.destroy();
  }
}
