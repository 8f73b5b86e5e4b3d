import { randomUUID } from 'node:crypto';
import { authApi } from '#contract/auth';
import { basePath, type Endpoint, type Envelope, type Input, type Result } from '#contract/endpoint';
import { buildApp } from '../app';
import { day } from '../clock';
import { inProcessBus } from '../db/bus';
import type { Database } from '../db/database';
import { transact } from '../db/transaction';
import { argon2Passwords } from '../identity/passwords';
import { tokensFor } from '../identity/sessions';
import { loadSigner } from '../identity/tokens';
import { activityCounter } from '../modules/activity/counting';
import type { Channel } from '../modules/codes/channels';
import { ensureFirstData } from '../modules/first-run/first-data';
import { setPassword } from '../modules/users/store';
import type { Person } from './people';

export interface Member extends Person {
  id: string;
}

/** Something that happens in the company's past. */
export type Deed = [time: number, run: () => Promise<unknown>];

interface Browser {
  address: string;
  userAgent: string;
}

interface Device extends Browser {
  sessionId: string;
  signedInAt: number;
}

const userAgents = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1',
];

/** Short of the 30 idle days after which a session ends. */
const signInAgainMs = 29 * day;

interface Parts {
  params?: Record<string, string>;
  query?: Record<string, string>;
  body?: object;
  file?: File;
  fields?: object;
}

function payloadOf({ body, file, fields = {} }: Parts) {
  if (!file) return body;
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, JSON.stringify(value));
  form.set('file', file);
  return form;
}

export type Stage = Awaited<ReturnType<typeof openStage>>;

/** The real server on an empty database, with a clock that is set by hand. It never listens. */
export async function openStage(db: Database, start: number) {
  let now = start;
  const storage = { db, clock: { now: () => now }, bus: inProcessBus() };
  // Nobody ever learns this password, and it is random, so its hash need not be slow.
  const passwords = argon2Passwords({ memoryCost: 8, timeCost: 1 });
  const password = randomUUID();
  const hash = await passwords.hash(password);

  await ensureFirstData(storage);
  let lastCode = '';
  const mail: Channel = { send: ({ code = '' }) => Promise.resolve(void (lastCode = code)) };
  const activity = activityCounter(db, console.error);
  const app = await buildApp({ ...storage, passwords, activity, channels: { EMAIL: mail } });
  const signer = await loadSigner({ db });
  const devices = new Map<string, Device>();

  async function send<E extends Endpoint>(from: Browser, endpoint: E, input: Input<E>, token?: string) {
    const { params = {}, query, ...content } = input as Parts;
    const response = await app.inject({
      method: endpoint.method,
      url: basePath + endpoint.path.replaceAll(/:(\w+)/g, (_, name: string) => params[name] ?? ''),
      query,
      payload: payloadOf(content),
      remoteAddress: from.address,
      headers: { 'user-agent': from.userAgent, ...(token && { authorization: `Bearer ${token}` }) },
    });
    const { data, msg } = response.json<Envelope<Result<E>>>();
    if (response.statusCode === 200) return data;
    throw new Error(`The demo's ${endpoint.method} ${endpoint.path} was refused: ${msg}`);
  }

  const givePassword = (id: string, passwordHash: string) =>
    transact(storage, (tx) => setPassword(tx, id, passwordHash, { mustChange: false }));

  async function signIn(from: Browser, { id, username }: Member) {
    await givePassword(id, hash);
    return (await send(from, authApi.login, { body: { username, password } })).accessToken;
  }

  async function deviceOf(who: Member) {
    const { id } = who;
    const device = devices.get(id) ?? {
      address: `198.51.100.${(devices.size % 250) + 1}`,
      userAgent: userAgents[devices.size % userAgents.length] ?? '',
      sessionId: '',
      signedInAt: -Infinity,
    };
    if (now - device.signedInAt < signInAgainMs) return device;
    const accessToken = await signIn(device, who);
    const signedIn = {
      ...device,
      sessionId: signer.read('access', accessToken)?.sessionId ?? '',
      signedInAt: now,
    };
    devices.set(id, signedIn);
    return signedIn;
  }

  return {
    db,
    now: () => now,
    lastCode: () => lastCode,
    givePassword,
    moveTo: (time: number) => void (now = time),

    /** One call, signed in first if need be. Throws if the server refuses it. */
    async call<E extends Endpoint>(who: Member, endpoint: E, input: Input<E>) {
      const device = await deviceOf(who);
      return send(device, endpoint, input, tokensFor(signer, { ...device, generation: 1 }, now).accessToken);
    },

    /** A browser of its own, where calls are made by nobody or, for a few minutes, by whoever signs in. */
    browser(from: Browser) {
      const callWith =
        (token?: string) =>
        <E extends Endpoint>(endpoint: E, input: Input<E>) =>
          send(from, endpoint, input, token);
      return { call: callWith(), signIn: async (who: Member) => callWith(await signIn(from, who)) };
    },

    /** Someone opens the console and only reads. Thousands do, so this skips the request and keeps its trace. */
    async visit(who: Member) {
      await deviceOf(who);
      activity.visit(who.id, now);
    },

    close: () => app.close(),
  };
}
