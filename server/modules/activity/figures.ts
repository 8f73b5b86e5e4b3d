import { setImmediate } from 'node:timers/promises';
import { TZDate } from '@date-fns/tz';
import { sql } from 'kysely';
import type { Parsed } from '#contract/endpoint';
import { type logApi, maxTrendDays, type Trend, type VisitStats } from '#contract/logs';
import { day } from '../../clock';
import type { Db } from '../../db/schema';
import { startOfDay } from '../../db/times';
import { invalidField } from '../../refusal';
import { quarterOf } from './counting';

/** From the quarter hour `from`, up to but without `to`. */
function between(db: Db, from: number, to: number) {
  const arrivals = sql`case when quarter_hour - quarters_away < ${from} then visitors end`;
  return db
    .selectFrom('activity')
    .select([
      sql<number>`coalesce(sum(${arrivals}), 0)`.as('visitors'),
      sql<number>`coalesce(sum(actions), 0)`.as('actions'),
    ])
    .where('quarterHour', '>=', from)
    .where('quarterHour', '<', to)
    .executeTakeFirstOrThrow();
}

export async function trend(db: Db, query: Parsed<typeof logApi.trend>['query']): Promise<Trend> {
  const { startDate, endDate, tz = 'UTC' } = query;
  const first = new Date(startDate);
  const length = (Date.parse(endDate) - first.getTime()) / day + 1;
  if (length < 1) {
    throw invalidField('endDate', { en: 'The last day is before the first', zh: '结束日期不能早于开始日期' });
  }
  if (length > maxTrendDays) {
    throw invalidField('endDate', {
      en: `Ask for at most ${maxTrendDays} days`,
      zh: `最多查询 ${maxTrendDays} 天`,
    });
  }

  const midnight = (later: number) => quarterOf(startOfDay(startDate, later, tz));
  const days: Trend = { dates: [], pvList: [], ipList: [] };
  for (let later = 0; later < length; later++) {
    const { visitors, actions } = await between(db, midnight(later), midnight(later + 1));
    days.dates.push(new Date(first.getTime() + later * day).toISOString().slice(0, 10));
    days.pvList.push(actions);
    days.ipList.push(visitors);
    // SQLite's driver never waits, so without this a year's trend would hold up every other request.
    if (later % 31 === 30) await setImmediate();
  }
  return days;
}

const growth = (today: number, yesterday: number) =>
  yesterday === 0 ? 0 : Math.round(((today - yesterday) / yesterday) * 100) / 100;

export async function visitStats(db: Db, now: number, tz = 'UTC'): Promise<VisitStats> {
  const local = new TZDate(now, tz);
  const quarterAt = (daysAgo: number, hours = 0, minutes = 0) =>
    quarterOf(
      new TZDate(
        local.getFullYear(),
        local.getMonth(),
        local.getDate() - daysAgo,
        hours,
        minutes,
        tz,
      ).getTime(),
    );

  const today = await between(db, quarterAt(0), quarterOf(now) + 1);
  const sameTime = quarterAt(1, local.getHours(), local.getMinutes());
  const yesterday = await between(db, quarterAt(1), Math.min(sameTime + 1, quarterAt(0)));
  const total = await db
    .selectFrom('visitors')
    .select([sql<number>`count(*)`.as('visitors'), sql<number>`coalesce(sum(actions), 0)`.as('actions')])
    .executeTakeFirstOrThrow();

  return {
    todayUvCount: today.visitors,
    yesterdayUvCount: yesterday.visitors,
    uvGrowthRate: growth(today.visitors, yesterday.visitors),
    totalUvCount: total.visitors,
    todayPvCount: today.actions,
    yesterdayPvCount: yesterday.actions,
    pvGrowthRate: growth(today.actions, yesterday.actions),
    totalPvCount: total.actions,
  };
}
