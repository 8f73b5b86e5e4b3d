#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { defaultConnections } from '../db/database';
import { isDatabaseAway, isDiskFull } from '../db/outages';
import { logLevels } from '../http/request-log';
import { reasonOf, StartupError } from '../startup-error';
import { printingChannels } from './channels';
import type { DatabaseSettings } from './database-location';
import type { DemoSettings } from './demo';
import {
  connections,
  consoleFolder,
  contactAddress,
  filled,
  hosts,
  port,
  proxies,
  setting,
  variablesHelp,
  warnOfUnknownVariables,
} from './options';
import { resetPassword } from './reset-password';
import { forgetSecret } from './secrets';
import { serve } from './serve';

// The database and its backups hold secrets.
process.umask(0o077);

// A log on a full disk must not end the server.
process.stderr.on('error', () => {});

const builtConsole = fileURLToPath(new URL(/* @vite-ignore */ '../web', import.meta.url));

const program = new Command('outpost').description(manifest.description).version(manifest.version);

const onDatabase = (name: string, description: string) =>
  program
    .command(name)
    .description(description)
    .addOption(setting('data', 'folder', 'folder of the SQLite database').default('./data'))
    .addOption(setting('database', 'url', 'postgres:// URL, to use PostgreSQL in place of SQLite'))
    .hook('preAction', (command) => {
      // A flag wins over a variable, also where that names the other kind of database.
      if (command.getOptionValueSource('data') !== 'cli') return;
      if (command.getOptionValueSource('database') === 'cli')
        command.error('Give --data or --database, not both.');
      command.setOptionValue('database', undefined);
    });

const serving = onDatabase('serve', 'serve the console and its API')
  .addOption(setting('port', 'number', 'port to listen on; 0 picks a free one').argParser(port).default(8080))
  .addOption(setting('host', 'address', 'address to listen on; 0.0.0.0 is all').default('127.0.0.1'))
  .addOption(setting('tls-cert', 'file', 'PEM certificate, with its chain, to serve HTTPS'))
  .addOption(setting('tls-key', 'file', 'PEM key of that certificate'))
  .addOption(
    setting('trust-proxy', 'addresses', 'reverse proxies whose X-Forwarded-For is believed').argParser(
      proxies,
    ),
  )
  .addOption(
    setting(
      'api',
      'url',
      "another server's API, in place of a database; it must have the calls listed in docs/developer/other-back-end.md, which youlai-boot and youlai-nest lack",
    ).conflicts('database'),
  )
  .addOption(
    setting('database-connections', 'number', 'size of the pool of PostgreSQL connections')
      .argParser(connections)
      .default(defaultConnections),
  )
  .addOption(
    setting('push-hosts', 'hosts', "push services to post to, besides the browsers' own").argParser(hosts),
  )
  .addOption(
    setting(
      'push-contact',
      'address',
      'mailto: or https: address at which a push service can reach you',
    ).argParser(contactAddress),
  )
  .addOption(setting('log-level', 'level', 'info logs every call').choices(logLevels).default('info'))
  .addOption(
    setting('web', 'folder', 'folder of the built console')
      .argParser(consoleFolder)
      .default(builtConsole, 'the one installed'),
  )
  .addHelpText('after', variablesHelp)
  .action(serve);

onDatabase('backup', 'write everything to one file; the server may be running')
  .argument('<file>', 'the file to make')
  .action(async (file: string, settings: DatabaseSettings) =>
    (await import('./backup')).backup(file, settings),
  );

onDatabase('restore', 'load a backup into an empty SQLite or PostgreSQL database')
  .argument('<file>', 'the backup')
  .action(async (file: string, settings: DatabaseSettings) =>
    (await import('./backup')).restore(file, settings),
  );

onDatabase(
  'reset-password',
  'give a user a temporary password, turn off their two-factor sign-in and end their sessions',
)
  .argument('<user>', 'the username')
  .action(resetPassword);

onDatabase('forget-secret', 'drop what a lost OUTPOST_SECRET encrypted, so that the server starts again')
  .option('--yes', 'do it; without this it only says what would be lost')
  .action(forgetSecret);

// No variable sets these, so that those of a real installation cannot lead the demo to its data or its port.
program
  .command('demo')
  .description('serve a sample organisation, apart from any real data')
  .option('--port <number>', 'port to listen on; 0 picks a free one', port, 8090)
  .option('--host <address>', 'address to listen on', filled, '127.0.0.1')
  .option('--folder <folder>', "the demo's own folder", filled, './demo-data')
  .option('--reset', 'discard what was changed, and make the organisation anew')
  .action(async (settings: Omit<DemoSettings, 'channels'>) =>
    (await import('./demo')).demo({ ...settings, channels: printingChannels, web: builtConsole }),
  );

program.hook('preAction', () => warnOfUnknownVariables(serving));

try {
  await program.parseAsync();
} catch (error) {
  const isOutage = isDatabaseAway(error) || isDiskFull(error);
  if (!isOutage && !(error instanceof StartupError)) throw error;
  process.stderr.write(
    `${isOutage ? `Cannot write to the database (${reasonOf(error)}).` : reasonOf(error)}\n`,
  );
  process.exitCode = 1;
}
