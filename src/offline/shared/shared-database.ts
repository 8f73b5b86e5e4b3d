import type { DBSchema } from 'idb';
import type { Bytes } from '#contract/cipher';
import { type Database, openDatabase, type Stores } from '@/api/database';
import type { ClockReading } from '@/api/server-clock';

// All that a shared device stores of its people. Everything here can be read by whoever holds the device, so a value
// is either encrypted, or no more than a name, a count or a time.

export interface Person {
  userId: string;
  username: string;
  name: string;
  /** Their data key, encrypted under their PIN. It is deleted after too many wrong ones, or once their key has ended. */
  pin?: PinnedKey | undefined;
  /** Wrong PINs in a row, and when the last was tried. */
  failures: number;
  failedAt: number;
  /** The first contact since their last unlock that found nothing of theirs keeping their history from expiring. */
  absentSince?: ClockReading | undefined;
  /** Their session has ended, so even the right PIN opens nothing. */
  isSignedOut: boolean;
  /** Tells their data key from another, and nothing else of it. */
  fingerprint: string;
  /** The id of their sealing key. */
  keyId: string;
}

export interface PinnedKey {
  salt: Bytes;
  iterations: number;
  /** The PIN's length, so that its last digit can submit it. */
  digits: number;
  encrypted: Bytes;
}

/** What a carrier knows of one unsent change or file. The parcels themselves lie in `sealed`. */
export interface Label {
  userId: string;
  /** A keyed digest, by which its author finds the change or the file. */
  id: string;
  kind: 'change' | 'file';
  keyId: string;
  /** Only the parcels of one that is `waiting` are carried. */
  state: 'waiting' | 'done' | 'needs-author';
  /** By the device's clock, as is `attemptedAt`. */
  madeAt: number;
  /** Of a change: its place in the order, and the places that its parcel says must come first. */
  number: number;
  follows: string;
  /** Of a change: its entry's key in the outbox. */
  position?: number;
  /** How many parcels it has, and how many of them are delivered. A change has one. */
  parcels: number;
  delivered: number;
  /** Stored before it first leaves the device. From then on the server may have it. */
  attemptedAt?: number | undefined;
  /** The server's word to its author, sealed. */
  note?: string | undefined;
}

/** The user's id, the name of one of their object stores, and the number or keyed digest of a key in it. */
export type Place = [string, string, number | string];

interface Schema extends DBSchema {
  people: { key: string; value: Person };
  /** Each person's object stores, encrypted. A number is the last key that their outbox has given out. */
  values: { key: Place; value: Bytes | number };
  /** The keys that the digests stand for, encrypted. */
  names: { key: Place; value: Bytes };
  labels: { key: [string, string]; value: Label };
  /** By the user's id, the label's id and their order. */
  sealed: { key: [string, string, number]; value: string };
}

export type SharedDatabase = Database<Schema>;
export type SharedStores = Stores<Schema>;

export const sharedDatabaseName = 'outpost-shared';

export const allStores = ['people', 'values', 'names', 'labels', 'sealed'] as const;

export const openSharedDatabase = (name = sharedDatabaseName): SharedDatabase =>
  openDatabase<Schema>(name, [
    (database) => {
      database.createObjectStore('people', { keyPath: 'userId' });
      database.createObjectStore('values');
      database.createObjectStore('names');
      database.createObjectStore('labels', { keyPath: ['userId', 'id'] });
      database.createObjectStore('sealed');
    },
  ]);

/** The keys that begin with these parts. An array sorts after any number or text. */
export const startingWith = (...parts: string[]) => IDBKeyRange.bound(parts, [...parts, []]);

export const labelsOf = (database: SharedDatabase, userId: string) =>
  database.transact(['labels'], 'readonly', (store) => store('labels').getAll(startingWith(userId)));

/** Web Locks, which every browser has where it has WebCrypto. */
export interface Locks {
  request<T>(
    name: string,
    options: { mode?: 'shared' | 'exclusive'; ifAvailable?: boolean },
    task: (lock: object | null) => Promise<T>,
  ): Promise<T>;
}

/** One browser's part in shared mode. */
export interface SharedDevice {
  database: SharedDatabase;
  locks: Locks;
}

/** Each page in which a person is unlocked holds this, shared. While any does, their changes are theirs to send. */
export const presenceLock = (userId: string) => `unlocked ${userId}`;
