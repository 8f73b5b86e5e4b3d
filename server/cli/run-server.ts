import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { FastifyInstance } from 'fastify';
import { buildApp } from '../app';
import { loadCodedTypes } from '../coded-types';
import { engineOf } from '../db/connect';
import type { Storage } from '../db/transaction';
import type { HttpOptions } from '../http/server';
import { argon2Passwords, type Passwords } from '../identity/passwords';
import type { Channels } from '../modules/codes/channels';
import { ensureFirstData } from '../modules/first-run/first-data';
import type { PushSettings } from '../modules/push/services';
import type { SingleSignOnSettings } from '../modules/single-sign-on/settings';
import { type SecretSettings, unlockSecrets } from '../secrets/unlock';
import { reasonOf, StartupError } from '../startup-error';
import { withStorage } from '../storage';
import { addressesOf } from './addresses';

export interface ServerSettings extends HttpOptions, PushSettings, SecretSettings {
  port: number;
  host: string;
  channels: Channels;
  singleSignOn?: SingleSignOnSettings | undefined;
  databaseConnections?: number;
  metricsToken?: string | undefined;
}

async function listen(app: FastifyInstance, { host, port, tls }: ServerSettings) {
  try {
    // Past the backlog a connection is tried again only after a second or three. Node's default is 511.
    await app.listen({ host, port, backlog: 4096 });
  } catch (error) {
    const reason = reasonOf(error);
    throw new StartupError(
      reason.includes('EADDRINUSE')
        ? `Port ${port} is already in use: stop what uses it, or choose another with --port.`
        : `Cannot listen on --host ${host} and --port ${port} (${reason}).`,
    );
  }
  const bound = app.server.address() as AddressInfo;
  return addressesOf({ host, bound, secure: Boolean(tls), interfaces: networkInterfaces() });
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

/**
 * Listens until it is told to stop. `welcome` runs once the port is ours, and gives the lines to print; the first
 * holds the address. Requests wait for it, so `/health` never says ok ahead of what it sets up.
 */
export async function runUntilStopped(
  build: (options: ServerSettings) => Promise<FastifyInstance>,
  settings: ServerSettings,
  welcome: (address: string) => string[] | Promise<string[]>,
) {
  let start: (() => void) | undefined;
  const app = await build({ ...settings, started: new Promise((resolve) => void (start = resolve)) });
  try {
    const { address, notes } = await listen(app, settings);
    const [first, ...rest] = await welcome(address);
    const stopped = stopSignal();
    process.stdout.write(`${[first, ...notes, ...rest].join('\n')}\n`);
    start?.();
    await stopped;
  } finally {
    await app.close();
  }
}

type Welcome = (address: string, storage: Storage, passwords: Passwords) => Promise<string[]>;

/** Runs the whole server on the database at `location`. */
export const runServer = (location: string, settings: ServerSettings, welcome: Welcome) =>
  withStorage(
    location,
    async (locked) => {
      const storage = await unlockSecrets(locked, engineOf(location), settings);
      const passwords = argon2Passwords();
      await ensureFirstData(storage);
      const coded = await loadCodedTypes();
      const build = (options: ServerSettings) => buildApp({ ...options, ...storage, passwords, coded });
      await runUntilStopped(build, settings, (address) => welcome(address, storage, passwords));
    },
    { connections: settings.databaseConnections },
  );
