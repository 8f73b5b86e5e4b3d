import { deviceLabel, type ManagedDevice } from '#contract/devices';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useNow } from '@/ui/use-now';
import { messages } from './messages';

const lengths = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** A longer list of names would not fit a row. */
const namesShown = 3;

export const browserOf = ({ browser, os }: ManagedDevice) =>
  browser && os ? messages.t('browserOn', { browser, os }) : browser || os;

/** One without a name goes by its browser, and by the short id under which the log has it. */
export const nameOf = (device: ManagedDevice) =>
  device.name || `${browserOf(device)} ${deviceLabel(device)}`.trim();

/** Puts a device's figures into the reader's words. */
export function useDeviceWords() {
  const t = useText(messages);
  const format = useFormat();
  const now = useNow();

  const amount = (value: number, unit: string, unitDisplay: 'long' | 'short' = 'long') =>
    value.toLocaleString(format.locale, { style: 'unit', unit, unitDisplay, maximumFractionDigits: 1 });
  const ago = (instant: string | null) =>
    instant ? (format.ago(Date.parse(instant), now) ?? t('justNow')) : t('never');

  return {
    ago,
    days: (days: number) => amount(days, 'day'),
    size: (bytes: number) =>
      bytes < 1e9 ? amount(bytes / 1e6, 'megabyte', 'short') : amount(bytes / 1e9, 'gigabyte', 'short'),

    /** A number of changes, and the age of the oldest. */
    work(count: number, since: string | null) {
      if (count === 0) return t('none');
      const number = format.number(count);
      return since ? t('oldest', { number, time: ago(since) }) : number;
    },

    clock(errorMs: number) {
      const [unit, ms] = lengths.find(([, length]) => Math.abs(errorMs) >= length) ?? [];
      if (!unit) return t('clockRight');
      const length = amount(Math.round(Math.abs(errorMs) / ms), unit);
      return t(errorMs > 0 ? 'clockAhead' : 'clockBehind', { length });
    },

    /** Its kind, and who uses it. */
    users({ isShared, people, otherPeople }: ManagedDevice) {
      const count = people.length + otherPeople;
      const who =
        count > 1 && (count > namesShown || otherPeople > 0)
          ? t('peopleCount', { number: format.number(count) })
          : format.list(people.map(({ nickname }) => nickname));
      return [t(isShared ? 'shared' : 'personal'), who].filter(Boolean).join(' · ');
    },
  };
}
