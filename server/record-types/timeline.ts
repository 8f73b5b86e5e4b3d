import { sql } from 'kysely';
import { v7 as uuid } from 'uuid';
import type { Values } from '#contract/fields/values';
import { limits } from '#contract/limits';
import type { TimelineEntry } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { sameValue } from '../db/merge';
import type { Db } from '../db/schema';
import { instantOf } from '../db/times';
import type { Reader, WriteCall } from '../http/route';
import { namesIn } from './names';

// A record's own history. Unlike the log, it is for all who may see the record, and lasts as long as that does.

type Happening = Pick<TimelineEntry, 'kind'> &
  Partial<Pick<TimelineEntry, 'text' | 'step'>> & {
    id?: string | null | undefined;
    before?: Values;
    after?: Values;
  };

const eventsOf = (db: Db, recordId: string) => db.selectFrom('recordEvents').where('recordId', '=', recordId);

export const hasEvent = async (db: Db, recordId: string, id: string | null | undefined) =>
  Boolean(id && (await eventsOf(db, recordId).select('id').where('id', '=', id).executeTakeFirst()));

/** Adds to a record's timeline, and returns the entry's id. The write must hold the record's lock. */
export async function noteEvent(
  { db, actor, now, madeAt }: WriteCall,
  recordId: string,
  happening: Happening,
) {
  const { kind, text = '', step = null, before = {}, after = {} } = happening;
  const id = happening.id || uuid();
  const changed = Object.keys(after).filter((field) => !sameValue(before[field], after[field]));
  const changes = Object.fromEntries(
    changed.map((field) => [field, { before: before[field], after: after[field] }]),
  );
  const place = eventsOf(db, recordId).select(sql<number>`coalesce(max(place), 0) + 1`.as('next'));
  await db
    .insertInto('recordEvents')
    .values({
      recordId,
      place,
      id,
      kind,
      userId: actor.id,
      time: now,
      madeAt,
      text,
      step,
      changes: JSON.stringify(changes),
    })
    .execute();
  return id;
}

/** The latest entries, or those before one. They tell nothing of the fields that are archived. */
export async function timelineOf(
  call: Reader,
  type: RecordType,
  recordId: string,
  before: string | undefined,
) {
  const events = eventsOf(call.db, recordId);
  const found = await events
    .selectAll()
    .$if(before !== undefined, (all) =>
      all.where(
        'place',
        '<',
        events
          .select('place')
          .where('id', '=', before ?? '')
          .limit(1),
      ),
    )
    .orderBy('place', 'desc')
    .limit(limits.timelinePage + 1)
    .execute();
  const isShown = ([id]: [string, unknown]) => type.allFields.some((field) => field.id === id);
  const entries = found
    .slice(0, limits.timelinePage)
    .toReversed()
    .map(({ id, kind, userId, time, madeAt, text, step, changes }): TimelineEntry => {
      const shown = Object.entries(JSON.parse(changes) as TimelineEntry['changes']).filter(isShown);
      const times = { time: new Date(time).toISOString(), madeAt: instantOf(madeAt) };
      return { id, kind, userId, ...times, text, step, changes: Object.fromEntries(shown) };
    });
  const values = entries.flatMap(({ changes }) =>
    Object.entries(changes).flatMap(([id, sides]) => [{ [id]: sides.before }, { [id]: sides.after }]),
  );
  const authors = entries.map(({ userId }) => userId);
  const names = await namesIn(call, type.allFields, values, authors);
  return { entries, more: found.length > limits.timelinePage, names: Object.fromEntries(names) };
}
