import type { UploadFacts } from './attachments';
import type { BatchedChange, Verdict } from './batch';
import { decrypt, encrypt, fromBase64, type Key, toBase64 } from './cipher';
import type { Language } from './language';
import type { Parcel } from './parcels';

/** The key that one person on one device shares with the server. It lasts as long as their session there. */
export interface SealingKey {
  id: string;
  key: Key;
}

export interface SealedChange {
  kind: 'change';
  /** Rises with each change sealed under this key. Once the server has passed a number, it never runs it. */
  number: number;
  /** The number that the server must have reached first; 0 for the head of the queue. */
  after: number;
  /** The idempotency keys of the earlier changes that this one builds on. It runs only if those were applied. */
  needs: string[];
  /** The server's time as the device had last heard it. A receipt is not kept for ever, so an old parcel is not run. */
  heardAt: number;
  change: Omit<BatchedChange, 'onRefusal'>;
}

/** Its offset makes a repeat harmless, so it has no number. */
export interface SealedPiece {
  kind: 'piece';
  id: string;
  offset: number;
  bytes: Uint8Array;
  about?: UploadFacts | undefined;
  language: Language;
}

export type Contents = SealedChange | SealedPiece;

/** What the server tells a parcel's author. */
export interface Note {
  /** The change's idempotency key, or the file's id. */
  about: string;
  /**
   * `applied`: of a piece, that the whole file has arrived; `received` if more is to come. `untried`: this parcel was
   * not run, and never will be. `unknown`: it may have been. Otherwise the refusal.
   */
  outcome: 'applied' | 'received' | 'untried' | 'unknown' | Verdict;
}

/** Parcels and notes share a key, and neither opens as the other. */
const sealAs = async (what: string, { id, key }: SealingKey, value: unknown) =>
  toBase64(await encrypt(key, `${what} ${id}`, value));
const openAs = async (what: string, { id, key }: SealingKey, sealed: string) =>
  decrypt(key, `${what} ${id}`, fromBase64(sealed));

export const sealParcel = async (key: SealingKey, contents: Contents): Promise<Parcel> => ({
  keyId: key.id,
  sealed: await sealAs('parcel', key, contents),
});

/** Rejects unless the parcel is exactly as it was sealed with this key. What it holds is its author's word, unchecked. */
export const openParcel = (key: SealingKey, sealed: string) => openAs('parcel', key, sealed);

export const sealNote = (key: SealingKey, note: Note) => sealAs('note', key, note);

export const openNote = async (key: SealingKey, sealed: string) =>
  (await openAs('note', key, sealed)) as Note;
