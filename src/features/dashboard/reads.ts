import { logApi } from '#contract/logs';
import { call } from '@/api/client';
import { useLanguage } from '@/i18n/messages';
import { dayOf } from './days';
import { useAnswer } from './use-answer';

const zone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const useVisitStats = () =>
  useAnswer(['stats'], (signal) => call(logApi.stats, { query: { tz: zone() } }, { signal }));

/** Always the longer period, so that both can be shown offline. Its past days change only at midnight. */
export const useTrend = (now: number) =>
  useAnswer(
    ['trend'],
    (signal) => {
      const query = { startDate: dayOf(Date.now(), -29), endDate: dayOf(Date.now()), tz: zone() };
      return call(logApi.trend, { query }, { signal });
    },
    ({ data }) => data?.dates.at(-1) === dayOf(now),
  );

/** The server words these, so each language has its own. */
export const useRecentChanges = () =>
  useAnswer(['recent', useLanguage()], (signal) => call(logApi.recent, {}, { signal }));
