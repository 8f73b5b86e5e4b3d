import { access, constants, mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { newPassword } from '#contract/fields';
import { limits } from '#contract/limits';
import { isCommonPassword } from '../modules/auth/passwords';
import { adminUsername, issueAdminPassword } from '../modules/first-run/admin-password';
import { StartupError } from '../startup-error';
import { type DatabaseSettings, postgresUrl, sqliteFile } from './database-location';
import { runServer, type ServerSettings } from './run-server';

export interface Settings extends ServerSettings, DatabaseSettings {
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

async function databaseLocation(settings: Settings) {
  const url = postgresUrl(settings);
  if (url) return url;
  const folder = resolve(settings.data);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch {
    throw new StartupError(`Cannot write to the folder ${folder}: fix that, or choose another with --data.`);
  }
  return sqliteFile(settings);
}

export async function serve(settings: Settings) {
  if (settings.adminPassword) await checkAdminPassword(settings.adminPassword);
  await runServer(await databaseLocation(settings), settings, async (address, storage, passwords) => {
    // Only now: a second start that finds the port busy must not void the password that the first printed.
    const password = await issueAdminPassword(storage, passwords, settings.adminPassword);
    const hint = password ? [`Sign in as ${adminUsername} with the password ${password}`] : [];
    return [`Outpost is running at ${address}`, ...hint];
  });
}
