import { TZDate } from '@date-fns/tz';
import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { always } from './paging';

type Times<Time = string> = Record<'createTime' | 'updateTime', Time>;

export const createdAt = (now: number) => ({ createTime: now, updateTime: now });

export const instantOf = (time: number | null) => (time === null ? null : new Date(time).toISOString());

/** A stored row with its times as the API sends them. */
export const withInstants = <Row extends Times<number>>(row: Row): Omit<Row, keyof Times> & Times => ({
  ...row,
  createTime: new Date(row.createTime).toISOString(),
  updateTime: new Date(row.updateTime).toISOString(),
});

export function startOfDay(date: string, daysLater: number, zone: string) {
  const utc = new Date(date);
  return new TZDate(utc.getUTCFullYear(), utc.getUTCMonth(), utc.getUTCDate() + daysLater, zone).getTime();
}

/** The column falls on one of these days, both inclusive, as the zone counts them. */
export function withinDays(column: string, [first, last]: string[] = [], zone = 'UTC'): Expression<SqlBool> {
  if (!first && !last) return always;
  return expressionBuilder().and([
    ...(first ? [sql<SqlBool>`${sql.ref(column)} >= ${startOfDay(first, 0, zone)}`] : []),
    ...(last ? [sql<SqlBool>`${sql.ref(column)} < ${startOfDay(last, 1, zone)}`] : []),
  ]);
}
