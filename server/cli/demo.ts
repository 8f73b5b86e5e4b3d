import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { claimFolder, replaceDatabase } from '../demo/folder';
import { describeAccounts, seedDemo } from '../demo/seed';
import { argon2Passwords } from '../identity/passwords';
import { runServer, type ServerSettings } from './run-server';

export interface DemoSettings extends ServerSettings {
  folder: string;
  reset?: boolean;
}

/** Runs the sample organisation, which it first makes if there is none. */
export async function demo(settings: DemoSettings) {
  const folder = resolve(settings.folder);
  const file = await claimFolder(folder);
  if (settings.reset || !existsSync(file)) {
    process.stdout.write('Making a sample organisation...\n');
    await replaceDatabase(file, (db) => seedDemo(db, argon2Passwords(), Date.now()));
  }
  await runServer(file, settings, async (address, { db }, passwords) => [
    `The Outpost demo is running at ${address}`,
    await describeAccounts(db, passwords),
    'It sends no email or SMS: verification codes are printed here.',
    `Your changes are kept in ${folder} until you start it with --reset.`,
  ]);
}
