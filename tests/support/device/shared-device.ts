import 'fake-indexeddb/auto';
import { setMaxListeners } from 'node:events';
import { v7 as uuid } from 'uuid';
import { accountApi } from '#contract/account';
import { deviceContactApi } from '#contract/device-contact';
import { basePath } from '#contract/endpoint';
import { createClient } from '@/api/create-client';
import { createTransport } from '@/api/transport';
import { openSessionStore } from '@/api/vault';
import { createContact } from '@/offline/contact/contact';
import { createIdentityStore } from '@/offline/contact/identity';
import { openDeviceDatabase } from '@/offline/device-database';
import { fileStoreOf } from '@/offline/files/file-store';
import { createUploader } from '@/offline/files/upload';
import { drain } from '@/offline/outbox/drain';
import { createOutbox } from '@/offline/outbox/outbox';
import { importDataKey } from '@/offline/shared/data-key';
import { enrol } from '@/offline/shared/enrol';
import { openPerson } from '@/offline/shared/open-person';
import { listPeople, tryPin } from '@/offline/shared/people';
import { openSharedDatabase } from '@/offline/shared/shared-database';
import type { TestServer } from '../server';
import type { Account } from './device';
import { type Link, linkTo } from './link';
import { webLocks } from './web-locks';

export const usualPin = '583920';

/** A browser that `admin` has made a shared device, with the real engine on it. `reach` gives the present server. */
export async function openSharedDevice(reach: () => TestServer) {
  const name = uuid();
  const locks = webLocks();
  const database = openSharedDatabase(`${name}-shared`);
  const plain = openDeviceDatabase(name);
  const identity = createIdentityStore(openSessionStore(`${name}-session`));
  const { secret } = await identity.ensure();
  const wire: Link = (url, init) => linkTo(reach())(url, init);

  /** What one page has. After `signal` it reaches nothing any more, and its locks are released. */
  function page(link = wire, tokens?, signal?: AbortSignal) {
    const untilClosed =
      (call) =>
      (...args) =>
        signal?.aborted ? new Promise(() => {}) : call(...args);
    const device = {
      database: { transact: untilClosed(database.transact.bind(database)) },
      locks: locks.of(signal),
    };
    const lock = (lockName, task) => device.locks.request(lockName, {}, task);
    const client = createClient(
      createTransport({ baseUrl: basePath, fetch: untilClosed(link) }),
      {
        current: () => tokens?.held,
        latest: async () => tokens?.held,
        advance: async (next) => void (tokens.held = next),
        expire: async () => void (tokens.held = undefined),
      },
      lock,
    );
    return {
      device,
      lock,
      client,
      contact: createContact({ identity, plain, device, client, lock, onChange() {} }),
    };
  }

  async function signIn(account?: Account) {
    const { accessToken, refreshToken } = await reach().signIn(account?.username, account?.password);
    const { userId, username, nickname } = (await reach().call(accountApi.me, {}, { token: accessToken }))
      .data;
    const tokens = { held: { signInId: uuid(), renewals: 0, accessToken, refreshToken, userId } };
    return { tokens, userId, username, name: nickname };
  }

  const { client: office } = page(wire, (await signIn()).tokens);
  const sharing = await office.call(deviceContactApi.share, { body: { secret, name: 'Tablet 7' } });
  await identity.change(() => ({ sharing }));

  /** By user. A page keeps them in the person's database. */
  const sessions = new Map();

  /** A person's console, until they lock it or its page is ended: the two leave the same behind. */
  async function shift(userId: string, link: Link | undefined, open) {
    const closing = new AbortController();
    setMaxListeners(0, closing.signal);
    const parts = page(link, sessions.get(userId), closing.signal);
    const person = await open(parts).catch((error) => {
      closing.abort();
      throw error;
    });
    const outbox = createOutbox(person.database, () => {});
    const wiring = { ...parts, outbox, owner: userId };
    return {
      ...wiring,
      database: person.database,
      files: fileStoreOf(outbox),
      signal: closing.signal,
      queue: (...changes) => outbox.add(userId, changes),
      entries: async () => (await outbox.list(userId)).entries,
      /** Sends their own changes and files. */
      async send() {
        const drained = await drain(wiring);
        return drained.kind === 'empty' ? createUploader(wiring).run() : drained;
      },
      /** Reports, and carries the others' parcels. */
      makeContact: () =>
        parts.contact.make(async () => ({ isSignedIn: true, voided: await person.voided() })),
      lock: () => closing.abort(),
    };
  }

  return {
    database,
    plain,
    identity,
    wire,
    /** For what needs nobody unlocked, such as packing a file. */
    locked: page(),

    /** Signs in with a password and chooses a PIN. The person is then unlocked. */
    async enrol(account?: Account, { link, ...choice }: { link?: Link; pin?: string; earlier? } = {}) {
      const { tokens, ...who } = await signIn(account);
      sessions.set(who.userId, tokens);
      return shift(who.userId, link, async (parts) => {
        await parts.contact.report({ isSignedIn: true });
        return enrol(
          { ...parts, secret, plain },
          { ...who, pin: usualPin, iterations: 1, ...choice },
          async () => {},
        );
      });
    },

    /** Nothing if the PIN does not open. */
    async unlock(userId: string, { pin = usualPin, link }: { pin?: string; link?: Link } = {}) {
      const raw = await tryPin(database, userId, pin);
      return (
        raw && shift(userId, link, async ({ device }) => openPerson(device, userId, await importDataKey(raw)))
      );
    },

    clientOn: (link: Link) => page(link).client,

    /** One contact of the lock screen's, or of the worker's. `signal` ends its page. */
    carry: (link?: Link, signal?: AbortSignal) =>
      page(link, undefined, signal).contact.make(() => ({ isSignedIn: false })),

    /** What the lock screen says, by username: how many changes are unsent, and how many need their author. */
    counts: async () =>
      Object.fromEntries(
        (await listPeople(database)).map(({ username, work }) => [username, [work.unsent, work.parked]]),
      ),
  };
}
