import type { Trend, VisitStats } from '#contract/logs';
import type { Read } from '@/offline/stored-reads';

/** The viewer's calendar day, as yyyy-mm-dd. */
export function dayOf(time: number, daysLater = 0) {
  const local = new Date(time);
  return new Date(Date.UTC(local.getFullYear(), local.getMonth(), local.getDate() + daysLater))
    .toISOString()
    .slice(0, 10);
}

export interface Day {
  date: string;
  visitors: number;
  actions: number;
}

/** The figures are read more often than the trend, so they supply their own day, and card and chart agree. */
export function daysOf({ dates, ipList, pvList }: Trend, stats: Read<VisitStats | null> | undefined): Day[] {
  return dates.map((date, at) =>
    stats?.data && date === dayOf(stats.at)
      ? { date, visitors: stats.data.todayUvCount, actions: stats.data.todayPvCount }
      : { date, visitors: ipList[at] ?? 0, actions: pvList[at] ?? 0 },
  );
}
