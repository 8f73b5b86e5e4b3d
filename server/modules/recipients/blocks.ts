// A row for each recipient would cost more than 200 bytes a person. So users are dealt into blocks of 64, where each
// has a slot, which is one character, and a notice has one row for each block that it reaches:
//
//   recipients     "ABDx"   the slots of those who have it
//   readers        "xB"     the slots of those who have read it
//   marks                   a mark of fixed width for each of those readers, in the same order
//   acknowledgers  "B"      the slots of those who have acknowledged it
//   ackTimes                the time at which each of them did, likewise
//
// A mark is the time of reading and then the mark's number among its reader's, both in base 87.
import { type Expression, sql, type SqlBool } from 'kysely';
import type { Db } from '../../db/schema';

/** In the order in which both engines sort them. */
const slots = '-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz';

/** Returns the function that deals the places after the last one taken. Only for a write that runs alone. */
export async function freePlaces(db: Db) {
  const last = await db
    .selectFrom('users')
    .select(['recipientBlock', 'recipientSlot'])
    .orderBy('recipientBlock', 'desc')
    .orderBy('recipientSlot', 'desc')
    .limit(1)
    .executeTakeFirst();
  let taken = last ? last.recipientBlock * slots.length + slots.indexOf(last.recipientSlot) : -1;
  return () => {
    taken++;
    return {
      recipientBlock: Math.floor(taken / slots.length),
      recipientSlot: slots.charAt(taken % slots.length),
    };
  };
}

const timeWidth = 7;
const numberWidth = 4;

/** The digits are the characters from `(` to `~`. Seven of them hold a time up to the year 3100. */
const [zero, base] = [40, 87];

const encoded = (value: number, width: number): string =>
  width === 0
    ? ''
    : encoded(Math.floor(value / base), width - 1) + String.fromCodePoint(zero + (value % base));

/** A time or a number as a query gave it. */
export const decoded = (digits: string) =>
  Buffer.from(digits).reduce((value, digit) => value * base + digit - zero, 0);

/** To compare with `markNumber` in a query. */
export const encodedNumber = (number: number) => encoded(number, numberWidth);

/** Expressions for one slot's entry in a pair of columns: some slots, and for each a text of `width` characters. */
function entryOf(slot: Expression<string>, [slotColumn, textColumn]: [string, string], width: number) {
  const [slots, texts, size] = [sql.ref(slotColumn), sql.ref(textColumn), sql.lit(width)];
  const order = sql<number>`instr(${slots}, ${slot})`;
  const exists = sql<SqlBool>`(${order} > 0)`;
  const before = sql<number>`(${order} - 1) * ${size}`;
  const others = {
    slots: sql<string>`replace(${slots}, ${slot}, '')`,
    texts: sql<string>`case when ${exists}
      then substr(${texts}, 1, ${before}) || substr(${texts}, ${order} * ${size} + 1) else ${texts} end`,
  };
  return {
    exists,
    part: (start: number, length: number) =>
      sql<
        string | null
      >`case when ${exists} then substr(${texts}, ${before} + ${sql.lit(start + 1)}, ${sql.lit(length)}) end`,
    /** The two columns without it, and with this text for it. */
    others,
    withText: (text: string) => ({
      slots: sql<string>`${others.slots} || ${slot}`,
      texts: sql<string>`${others.texts} || ${text}`,
    }),
  };
}

/** Expressions for what a row of `recipientBlocks` says of the user in this place. */
function inPlace(block: Expression<number>, slot: Expression<string>) {
  const mark = entryOf(slot, ['readers', 'marks'], timeWidth + numberWidth);
  const ack = entryOf(slot, ['acknowledgers', 'ackTimes'], timeWidth);

  return {
    isRecipient: sql<SqlBool>`(block = ${block} and instr(recipients, ${slot}) > 0)`,
    isRead: mark.exists,
    isAcknowledged: ack.exists,
    /** These three sort as their values do, and are null until there is one. */
    readTime: mark.part(0, timeWidth),
    markNumber: mark.part(timeWidth, numberWidth),
    ackTime: ack.part(0, timeWidth),

    /** The columns to set. They leave the rest of the block as the row has it by then, so neighbours need no lock. */
    marked(time: number, number: number) {
      const { slots: readers, texts: marks } = mark.withText(
        encoded(time, timeWidth) + encodedNumber(number),
      );
      return { readers, marks };
    },
    acknowledged(time: number) {
      const { slots: acknowledgers, texts: ackTimes } = ack.withText(encoded(time, timeWidth));
      return { acknowledgers, ackTimes };
    },
    removed: {
      recipients: sql<string>`replace(recipients, ${slot}, '')`,
      readers: mark.others.slots,
      marks: mark.others.texts,
      acknowledgers: ack.others.slots,
      ackTimes: ack.others.texts,
    },
  };
}

/** For a query that joins `users`. */
export const eachUser = inPlace(sql.ref('users.recipientBlock'), sql.ref('users.recipientSlot'));

export const theUser = (id: string) =>
  inPlace(
    sql`(select recipient_block from users where users.id = ${id})`,
    sql`(select recipient_slot from users where users.id = ${id})`,
  );

/** A subquery: the ids of the notices that this user has received. */
export const receivedIds = (db: Db, userId: string) =>
  db.selectFrom('recipientBlocks').select('noticeId').where(theUser(userId).isRecipient);

export const recipientsOf = (db: Db, noticeId: string) =>
  db
    .selectFrom('users')
    .innerJoin('recipientBlocks', (block) => block.on(eachUser.isRecipient))
    .where('noticeId', '=', noticeId);

export async function countRecipients(db: Db, noticeId: string) {
  const { all, read, acknowledged } = await db
    .selectFrom('recipientBlocks')
    .select(sql<number>`coalesce(sum(length(recipients)), 0)`.as('all'))
    .select(sql<number>`coalesce(sum(length(readers)), 0)`.as('read'))
    .select(sql<number>`coalesce(sum(length(acknowledgers)), 0)`.as('acknowledged'))
    .where('noticeId', '=', noticeId)
    .executeTakeFirstOrThrow();
  return { read, unread: all - read, acknowledged };
}
