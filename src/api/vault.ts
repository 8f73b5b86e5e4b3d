import { get, update, type UseStore } from 'idb-keyval';
import { openDatabase } from './database';

/** The tokens of one sign-in. */
export interface Credentials {
  /** Made on the device. It outlives token refreshes and tells this sign-in from the next. */
  signInId: string;
  /** How often the pair was refreshed: of two copies, the higher is the newer. */
  renewals: number;
  accessToken: string;
  refreshToken: string;
  /** Known once `/user/me` has answered. */
  userId?: string | undefined;
  signOutToken?: string | undefined;
}

/** Left by a sign-out, so that a tab which has not heard of it cannot put the tokens back. */
interface Ended {
  ended: string;
}

export const openSessionStore = (name = 'outpost-session') =>
  openDatabase<{ keyval: { key: string; value: unknown } }>(name, [
    (database) => database.createObjectStore('keyval'),
  ]).keyval('keyval');

const key = 'credentials';
type Held = Credentials | Ended | undefined;

const live = (held: Held) => (held && 'signInId' in held ? held : undefined);

/** One stored value. A change to it is one transaction. */
export interface Cell {
  read(): Promise<unknown>;
  change(next: (held: unknown) => unknown): Promise<void>;
}

/**
 * The copy of the credentials that tabs and the worker share. Every write is a compare-and-set. It lies in `store`,
 * unless `elsewhere` gives another place.
 */
export function createVault(store: UseStore, elsewhere?: () => Cell | undefined) {
  const plain: Cell = { read: () => get(key, store), change: (next) => update(key, next, store) };
  const cell = () => elsewhere?.() ?? plain;
  const read = async () => live((await cell().read()) as Held);
  const change = (next: (held: Held) => Held) => cell().change((held) => next(held as Held));

  return {
    read,

    /** Takes a refreshed pair, unless a newer pair, a sign-out or another sign-in came first. */
    advance: (next: Credentials) =>
      change((held) => {
        const current = live(held);
        return current?.signInId === next.signInId && current.renewals < next.renewals
          ? { ...next, userId: next.userId ?? current.userId }
          : held;
      }),

    /** Takes a page's credentials, and returns the newest of that sign-in: nothing if it has ended. */
    async adopt(offered: Credentials) {
      await change((held) => {
        if (held && 'ended' in held) return held.ended === offered.signInId ? held : offered;
        if (held?.signInId !== offered.signInId) return offered;
        return {
          ...(held.renewals > offered.renewals ? held : offered),
          userId: offered.userId ?? held.userId,
        };
      });
      return read();
    },

    end: (signInId: string) =>
      change((held) => ((live(held)?.signInId ?? signInId) === signInId ? { ended: signInId } : held)),
  };
}
