import { IDBFactory } from 'fake-indexeddb';
import 'fake-indexeddb/auto';
import { v7 as uuid } from 'uuid';
import { vi } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { accountApi } from '#contract/account';
import { basePath } from '#contract/endpoint';
import { createClient } from '@/api/create-client';
import { createLock } from '@/api/lock';
import { createTransport } from '@/api/transport';
import { createVault, openSessionStore } from '@/api/vault';
import { type DeviceDatabase, openDeviceDatabase } from '@/offline/device-database';
import { createPull } from '@/offline/lists/pull';
import { searchLog } from '@/offline/lists/read-log';
import { createSnapshotStore } from '@/offline/lists/snapshot-store';
import { watchList } from '@/offline/lists/watch';
import { createBatchSize } from '@/offline/outbox/batching';
import { drain } from '@/offline/outbox/drain';
import { createOutbox } from '@/offline/outbox/outbox';
import { createStoredReads } from '@/offline/stored-reads';
import { createSyncer } from '@/offline/syncer';
import type { TestServer } from '../server';
import { type Link, linkTo } from './link';

// Newer versions of Node have Web Locks, which all the devices of a test would share.
vi.stubGlobal('navigator', undefined);

/** Frees what the devices so far have stored. */
export const forgetDevices = () => vi.stubGlobal('indexedDB', new IDBFactory());

/** The lists that a tab keeps, where those never change. */
export const keeping = (resources: readonly string[]) => createStore(() => resources);

export interface Account {
  username: string;
  password: string;
}

export type Device = Awaited<ReturnType<typeof openDevice>>;
export type Tab = ReturnType<Device['openTab']>;

/** One browser's storage, with the real offline engine on it and a user signed in: by default, `admin`. */
export async function openDevice(server: TestServer, account?: Account) {
  const name = uuid();
  const database = openDeviceDatabase(name);
  const sessionStore = openSessionStore(`${name}-session`);
  const vault = createVault(sessionStore);
  const storedReads = createStoredReads(database);
  const listeners = new Set<() => void>();
  const announce = () => listeners.forEach((listener) => listener());

  async function signIn(who = account) {
    const { accessToken, refreshToken } = await server.signIn(who?.username, who?.password);
    const { userId, rightsVersion } = (await server.call(accountApi.me, {}, { token: accessToken })).data;
    const signInId = uuid();
    await vault.adopt({ signInId, renewals: 0, accessToken, refreshToken, userId });
    await storedReads.setOwner(await storedReads.token(), { signInId, rightsVersion });
    return userId;
  }
  const owner = await signIn();

  /** The parts that a page and the worker have in common. After `signal`, they reach nothing any more. */
  function connect(link: Link = linkTo(server), signal?: AbortSignal) {
    const untilClosed = <Args extends unknown[]>(call: (...args: Args) => Promise<unknown>) =>
      ((...args: Args) => (signal?.aborted ? new Promise(() => {}) : call(...args))) as never;
    const reachable: DeviceDatabase = {
      ...database,
      transact: untilClosed(database.transact.bind(database)),
    };
    const tokens = createVault(untilClosed(sessionStore));
    const lock = createLock(untilClosed(sessionStore));
    const client = createClient(
      createTransport({ baseUrl: basePath, fetch: untilClosed(link) }),
      {
        current: tokens.read,
        latest: tokens.read,
        advance: tokens.advance,
        expire: ({ signInId }) => tokens.end(signInId),
      },
      lock,
    );
    const outbox = createOutbox(reachable, announce);
    const snapshots = createSnapshotStore(reachable, announce);
    const batchSize = createBatchSize();
    const pull = createPull(snapshots, client, lock);
    return {
      client,
      lock,
      outbox,
      snapshots,
      drain: (whose = owner) => drain({ outbox, client, lock, owner: whose, batchSize }),
      pull: (resource: string) => pull(resource, Date.now()),
    };
  }

  /** A page, which sends and fetches by itself until it is closed. */
  function openTab(resources: readonly string[], link?: Link, wiring = {}) {
    const closing = new AbortController();
    const { signal } = closing;
    const parts = connect(link, signal);
    const syncer = createSyncer({ ...parts, ...wiring, owner, resources: keeping(resources), signal });
    const reload = () => void syncer.replica.reload();
    listeners.add(reload);
    reload();

    const screen = new Map();
    const read = (resource: string) => syncer.lists.ask(resource, (list) => list.all());
    const stops = resources.map((resource) =>
      watchList(
        syncer.lists,
        resource,
        () => read(resource),
        (rows) => screen.set(resource, rows),
      ),
    );

    return {
      ...syncer,
      client: parts.client,
      entries: () => syncer.replica.store.getState().entries,
      /** The rows on its screen, which follow a change a moment later. */
      shown: (resource: string) => screen.get(resource) ?? [],
      /** The rows once it has caught up. */
      read,
      /** What its pill is worked out from. */
      facts: () => ({
        ...syncer.replica.store.getState(),
        ...syncer.refreshState.getState(),
        ...syncer.sendState.getState(),
        resources,
        isOffline: parts.client.reachability.isOffline(),
      }),
      close() {
        for (const stop of stops) stop();
        listeners.delete(reload);
        closing.abort();
      },
    };
  }

  const own = connect();
  return {
    ...own,
    owner,
    database,
    vault,
    storedReads,
    signIn,
    connect,
    openTab,
    entries: async () => (await own.outbox.list(owner)).entries,
    /** A snapshot as a newly opened tab finds it. */
    async stored(resource: string) {
      const [head] = await own.snapshots.heads([resource]);
      return { head, rows: await searchLog(own.snapshots, resource, {}) };
    },
  };
}

export const byId = <Row extends { id: string }>(rows: readonly Row[]) =>
  Object.fromEntries(rows.map((row) => [row.id, row]));
