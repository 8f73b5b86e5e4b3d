import type { Parsed } from '#contract/endpoint';
import type { MyNotice, myNoticeApi } from '#contract/notices';
import type { Changes } from '#contract/sync';
import { countOf } from '../../db/paging';
import type { Db } from '../../db/schema';
import { decoded, encodedNumber, theUser } from '../recipients/blocks';
import { changesSince } from '../sync/changes-since';
import { staleCursor } from '../sync/cursor';
import { marksMade, present, received } from './store';

/**
 * What was published, revoked or read since a cursor. A read mark takes no revision and no stamp, which would be far
 * larger than the mark. So the cursor ends in `~` and the number of the last mark that the device has had.
 */
export async function myNoticesSince(
  db: Db,
  userId: string,
  { cursor, limit }: Parsed<typeof myNoticeApi.sync>['query'],
): Promise<Changes<MyNotice>> {
  // Read first: a mark that is made meanwhile then comes with the next call.
  const made = await marksMade(db, userId);
  // A cursor of release 2.0.0 has no number, and gets every notice that was read once more.
  const [ofChanges, digits = '0'] = cursor?.split('~') ?? [];
  const had = cursor ? Number(digits) : made;
  if (!/^\d+$/.test(digits) || had > made) throw staleCursor();

  const visible = received(db, userId).select('content');
  const changes = await changesSince(
    db,
    { cursor: ofChanges, limit },
    { resource: 'my-notices', visible, scopeKey: userId, present: (rows) => rows.map(present) },
  );
  if (changes.more || had === made) return { ...changes, cursor: `${changes.cursor}~${had}` };

  const { markNumber } = theUser(userId);
  const listed = [...changes.rows.map(({ id }) => id), ...changes.removed];
  const room = limit - listed.length;
  const marked = await visible
    .select(markNumber.$notNull().as('markNumber'))
    .where(markNumber, '>', encodedNumber(had))
    .$if(listed.length > 0, (rows) => rows.where('id', 'not in', listed))
    .orderBy('markNumber')
    .limit(room + 1)
    .execute();
  const next = marked[room];

  return {
    rows: [...changes.rows, ...marked.slice(0, room).map(({ markNumber: _number, ...row }) => present(row))],
    removed: changes.removed,
    cursor: `${changes.cursor}~${next ? Math.min(decoded(next.markNumber) - 1, made) : made}`,
    more: next !== undefined,
    total: next ? await countOf(visible) : changes.total,
    scope: changes.scope,
  };
}
