import type { FastifyInstance, LightMyRequestResponse } from 'fastify';
import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { basePath, type Endpoint, type Input, type Result } from '#contract/endpoint';
import { type AppOptions, buildApp } from '../../server/app';
import { inProcessBus } from '../../server/db/bus';
import type { HttpOptions } from '../../server/http/server';
import { argon2Passwords } from '../../server/identity/passwords';
import type { Channels, Message } from '../../server/modules/codes/channels';
import { issueAdminPassword } from '../../server/modules/first-run/admin-password';
import { ensureFirstData } from '../../server/modules/first-run/first-data';
import { openDatabase } from '../../server/storage';
import { trustTime } from '../../server/trusted-time';
import { databaseToOpen } from './database';
import { fixtures } from './server-fixtures';
import { unusedPushHost } from './stand-ins/push-service';

interface ServerOptions extends HttpOptions {
  /** A SQLite file or a PostgreSQL URL, in place of a throwaway database. */
  file?: string;
  silenceMs?: number;
  requestsPerMinute?: number;
  metricsToken?: string;
  pushHosts?: string[];
  coded?: AppOptions['coded'];
  singleSignOn?: AppOptions['singleSignOn'];
  provider?: AppOptions['provider'];
  /** In place of those that only add to `sent`. */
  channels?: Channels;
}

interface CallOptions {
  token?: string | undefined;
  headers?: Record<string, string>;
  /** The address that the call seems to come from. */
  address?: string;
}

interface Parts {
  params?: Record<string, string>;
  query?: Record<string, unknown>;
  body?: unknown;
  file?: File;
  fields?: Record<string, unknown>;
}

const adminPassword = 'a password for the tests';

function urlOf({ path }: Endpoint, { params = {}, query = {} }: Parts) {
  const pairs = Object.entries(query)
    .flatMap(([name, value]): [string, unknown][] =>
      Array.isArray(value) ? value.map((entry, at) => [`${name}[${at}]`, entry]) : [[name, value]],
    )
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, String(value)]);
  const filled = path.replaceAll(/(?<=\/):(\w+)/g, (_, name: string) =>
    encodeURIComponent(params[name] ?? ''),
  );
  return `${basePath}${filled}?${new URLSearchParams(pairs).toString()}`.replace(/\?$/, '');
}

function payloadOf({ body, file, fields = {} }: Parts) {
  if (!file) return body === undefined ? undefined : JSON.stringify(body);
  const form = new FormData();
  for (const [name, value] of Object.entries(fields))
    if (value !== undefined) form.set(name, JSON.stringify(value));
  form.set('file', file);
  return form;
}

/** A download is given the shape of a success, with the file as its data. */
function envelopeOf(response: LightMyRequestResponse) {
  const name = /filename=(.+)/.exec(response.headers['content-disposition'] ?? '')?.[1];
  if (!name) return response.json();
  const type = String(response.headers['content-type']);
  return {
    code: codes.success,
    data: new File([response.rawPayload], decodeURIComponent(name), { type }),
    msg: '',
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** The real server on a database of its own, with cheap password hashing and a clock that can be advanced. */
export async function startServer({ file, silenceMs, ...appOptions }: ServerOptions = {}) {
  const database = file ? { location: file, drop: () => Promise.resolve() } : await databaseToOpen();
  const db = await openDatabase(database.location, { silenceMs });

  let offsetMs = 0;
  const clock = {
    now: () => Date.now() + offsetMs,
    /** Sets the clock. The server doubts a jump of more than a few days, and lets nothing expire by it. */
    advance: (ms: number) => void (offsetMs += ms),
    /** As if the server had run for that long. */
    pass: (ms: number) => trustTime(db, Date.now() + (offsetMs += ms)),
  };
  const storage = { db, clock, bus: inProcessBus() };
  const passwords = argon2Passwords({ memoryCost: 8, timeCost: 1 });
  await ensureFirstData(storage);
  await issueAdminPassword(storage, passwords, adminPassword);

  const sent: Message[] = [];
  const recording = { send: (message: Message) => Promise.resolve(void sent.push(message)) };
  const channels = { MOBILE: recording, EMAIL: recording };

  const build = () =>
    buildApp({ ...storage, passwords, channels, pushHosts: [unusedPushHost], ...appOptions });
  let app: FastifyInstance = await build();
  let lastPort = 0;

  /** Answers are in English unless the headers say otherwise. */
  async function call<E extends Endpoint>(endpoint: E, input?: Input<E>, options: CallOptions = {}) {
    const parts: Parts = input ?? {};
    const response = await app.inject({
      method: endpoint.method,
      url: urlOf(endpoint, parts),
      payload: payloadOf(parts),
      remoteAddress: options.address,
      headers: {
        'accept-language': 'en',
        ...(parts.body !== undefined && { 'content-type': 'application/json' }),
        ...(options.token && { authorization: `Bearer ${options.token}` }),
        ...options.headers,
      },
    });
    return {
      status: response.statusCode,
      ...(envelopeOf(response) as { code: string; data: Result<E>; msg: string }),
    };
  }

  async function signIn(username = 'admin', password = adminPassword) {
    const { status, data, msg } = await call(authApi.login, { body: { username, password } });
    if (status !== 200) throw new Error(`${username} could not sign in: ${msg}`);
    return data;
  }

  /** Returns the base URL. After a `stop`, the default is the port it had. */
  async function listen(port = lastPort) {
    const url = await app.listen({ host: '127.0.0.1', port });
    lastPort = Number(new URL(url).port);
    return url;
  }

  async function closeApp() {
    const closed = app.close();
    app.server.closeAllConnections();
    await closed;
  }

  /** Drops every connection and stops listening. The data stays, and `call` still reaches it. */
  async function stop() {
    const next = await build();
    const closed = closeApp();
    app = next;
    await closed;
  }

  return {
    get app() {
      return app;
    },
    ...storage,
    ...fixtures(storage, passwords),
    adminPassword,
    sent,
    channels,
    call,
    signIn,
    listen,
    stop,
    /** A new app on the same database, on the same port if it has ever listened. It may get other options. */
    restart: async (changed: ServerOptions = {}) => {
      Object.assign(appOptions, changed);
      await stop();
      if (lastPort) await listen();
    },
    close: async () => {
      await closeApp();
      await db.destroy();
      await database.drop();
    },
  };
}
