import { day } from '../../clock';
import { countOf } from '../../db/paging';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';

// Who signs in from where. It tells a site behind one address from a lone guesser, and outlasts signing out.

const memoryMs = 30 * day;

export function noteAddress({ db, now, defer }: Tx, userId: string, address: string) {
  defer(
    db
      .deleteFrom('signInAddresses')
      .where('userId', '=', userId)
      .where((row) => row('time', '<=', now - memoryMs).or('address', '=', address)),
  );
  defer(db.insertInto('signInAddresses').values({ userId, address, time: now }));
}

/** How many different people have signed in from this address lately. */
export const peopleAt = (db: Db, now: number, address: string) =>
  countOf(
    db
      .selectFrom('signInAddresses')
      .where('address', '=', address)
      .where('time', '>', now - memoryMs),
  );
