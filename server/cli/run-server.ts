import { type AddressInfo, isIPv6 } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { buildApp } from '../app';
import { openDatabase } from '../db/connect';
import type { Storage } from '../db/transaction';
import { inProcessBus } from '../live/bus';
import { argon2Passwords, type Passwords } from '../modules/auth/passwords';
import type { Channels } from '../modules/codes/channels';
import { ensureFirstData } from '../modules/first-run/first-data';
import { reasonOf, StartupError } from '../startup-error';

export interface ServerSettings {
  port: number;
  host: string;
  web: string;
  channels: Channels;
}

/** Returns the address to open. */
async function listen(app: FastifyInstance, { host, port }: ServerSettings) {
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

/** The lines to print once the server listens. */
type Welcome = (address: string, storage: Storage, passwords: Passwords) => Promise<string[]>;

/** Runs the server on the database at `location` until it is told to stop. */
export async function runServer(location: string, settings: ServerSettings, welcome: Welcome) {
  const db = await openDatabase(location);
  const storage = { db, clock: Date, bus: inProcessBus() };
  const passwords = argon2Passwords();
  let app: FastifyInstance | undefined;

  try {
    await ensureFirstData(storage);
    app = await buildApp({ ...storage, passwords, channels: settings.channels, web: settings.web });
    const lines = await welcome(await listen(app, settings), storage, passwords);

    const stopped = stopSignal();
    process.stdout.write(`${lines.join('\n')}\n`);
    await stopped;
  } finally {
    await app?.close();
    await db.destroy();
  }
}
