import { get, update, type UseStore } from 'idb-keyval';
import { v4 as uuid } from 'uuid';

/** What a browser knows of itself. It lies beside the tokens, where the worker finds it too. */
export interface Identity {
  /** The server derives the device's id from it. */
  secret: string;
  /** When it last had everything sent and every list read, by its own clock. */
  lastSyncAt?: number | undefined;
  /** Only while it is shared. */
  sharing?: { grant: string; name: string; idleLockMinutes: number } | undefined;
  /** It is no longer shared, and the server has yet to be told. */
  owesUnshare?: boolean;
}

const key = 'device';

export type IdentityStore = ReturnType<typeof createIdentityStore>;

export function createIdentityStore(store: UseStore) {
  /** Nothing until someone has signed in here. */
  const read = () => get<Identity>(key, store);

  /** Gives the browser an identity, if it has none yet. */
  async function change(next: (held: Identity) => Partial<Identity> = () => ({})) {
    await update<Identity>(key, (held = { secret: uuid() + uuid() }) => ({ ...held, ...next(held) }), store);
    return (await read()) as Identity;
  }

  return { read, change, ensure: async () => (await read()) ?? change() };
}
