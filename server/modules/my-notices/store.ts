import { type Expression, sql, type SqlBool } from 'kysely';
import { withReadings } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { instantOf } from '../../db/times';
import { theUser } from '../recipients/blocks';

export const heading = ['id', 'title', 'type', 'level', 'publisherName', 'publishTime'] as const;

const asFlag = (condition: Expression<SqlBool>) => sql<0 | 1>`case when ${condition} then 1 else 0 end`;

export function received(db: Db, userId: string) {
  const { isRecipient, isRead, isAcknowledged } = theUser(userId);
  return db
    .selectFrom('notices')
    .innerJoin('recipientBlocks', 'noticeId', 'notices.id')
    .select(heading)
    .select(['publisherNamePinyin', 'requiresAck'])
    .select([asFlag(isRead).as('isRead'), asFlag(isAcknowledged).as('isAcknowledged')])
    .where(isRecipient);
}

export const present = <Row extends { publishTime: number | null }>({ publishTime, ...row }: Row) => ({
  ...withReadings(row),
  publishTime: instantOf(publishTime),
});

/** The number of the user's latest read mark. */
export async function marksMade(db: Db, userId: string) {
  const user = await db.selectFrom('users').select('readMarks').where('id', '=', userId).executeTakeFirst();
  return user?.readMarks ?? 0;
}
