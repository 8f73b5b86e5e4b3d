#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { StartupError } from '../startup-error';
import { channelsFrom, printingChannels } from './channels';
import { demo, type DemoSettings } from './demo';
import { resetPassword } from './reset-password';
import { serve, type Settings } from './serve';

// On a large machine V8 lets the heap reach four times its live size, which after an import is hundreds of megabytes.
setFlagsFromString('--heap-growing-percent=30');

function port(value: string) {
  if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError('Use a number from 0 to 65535.');
}

/** An empty host would mean every address, and an empty folder the current one. */
function filled(value: string) {
  if (value.trim()) return value;
  throw new InvalidArgumentError('It cannot be empty.');
}

const setting = (name: string, placeholder: string, description: string) =>
  new Option(`--${name} <${placeholder}>`, description)
    .env(`OUTPOST_${name.toUpperCase()}`)
    .argParser(filled);

const dataFolder = () => setting('data', 'folder', 'folder of the SQLite database').default('./data');
const databaseUrl = () => setting('database', 'url', 'postgres:// URL, to use PostgreSQL in place of SQLite');

const variables = `
Variables:
  OUTPOST_ADMIN_PASSWORD   admin's first password
  OUTPOST_SMTP_URL         smtp:// or smtps:// URL through which codes are emailed
  OUTPOST_SMTP_FROM        the sender of those emails
  OUTPOST_SMS_WEBHOOK_URL  URL to which codes for mobiles are posted`;

const builtConsole = fileURLToPath(new URL(/* @vite-ignore */ '../web', import.meta.url));

const program = new Command('outpost').description(manifest.description).version(manifest.version);

program
  .command('serve')
  .description('serve the console and its API')
  .addOption(setting('port', 'number', 'port to listen on; 0 picks a free one').argParser(port).default(8080))
  .addOption(setting('host', 'address', 'address to listen on').default('127.0.0.1'))
  .addOption(dataFolder())
  .addOption(databaseUrl())
  .addOption(
    setting('web', 'folder', 'folder of the built console').default(builtConsole, 'the one installed'),
  )
  .addHelpText('after', variables)
  .action((settings: Omit<Settings, 'channels'>) =>
    serve({
      ...settings,
      channels: channelsFrom(process.env),
      adminPassword: process.env.OUTPOST_ADMIN_PASSWORD || undefined,
    }),
  );

program
  .command('reset-password')
  .description('give a user a one-time password, turn off their two-factor sign-in and end their sessions')
  .argument('<user>', 'the username')
  .addOption(dataFolder())
  .addOption(databaseUrl())
  .action(resetPassword);

// No variable sets these, so that those of a real installation cannot lead the demo to its data or its port.
program
  .command('demo')
  .description('serve a sample organisation, apart from any real data')
  .option('--port <number>', 'port to listen on; 0 picks a free one', port, 8090)
  .option('--host <address>', 'address to listen on', filled, '127.0.0.1')
  .option('--folder <folder>', "the demo's own folder", filled, './demo-data')
  .option('--reset', 'discard what was changed, and make the organisation anew')
  .action((settings: Omit<DemoSettings, 'web' | 'channels'>) =>
    demo({ ...settings, channels: printingChannels, web: builtConsole }),
  );

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}
