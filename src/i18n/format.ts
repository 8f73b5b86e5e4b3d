import type { Language } from '#contract/language';
import { useLanguage } from './messages';

const hasZone = /(Z|[+-]\d\d:\d\d)$/;
const units = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** Making a format takes milliseconds, and a page uses few of them. */
function once<T>(make: () => T) {
  let made: T | undefined;
  return () => (made ??= make());
}

/** A time without a zone, from another vendor's server, cannot be placed and is shown as it is. */
const placed = (format: () => Intl.DateTimeFormat) => (instant: string | null | undefined) =>
  instant && hasZone.test(instant) ? format().format(new Date(instant)) : (instant ?? '');

function formatsOf(language: Language) {
  // The browser's own variant, such as British English, when it is of the chosen language.
  const locale = navigator.languages.find((tag) => language === 'en' && tag.startsWith('en')) ?? language;
  const dates = (options: Intl.DateTimeFormatOptions) => once(() => new Intl.DateTimeFormat(locale, options));
  const dateTime = dates({ dateStyle: 'medium', timeStyle: 'short' });
  const date = dates({ dateStyle: 'medium' });
  const longDate = dates({ weekday: 'long', month: 'long', day: 'numeric' });
  const time = dates({ timeStyle: 'short' });
  const relative = once(() => new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }));
  const number = once(() => new Intl.NumberFormat(locale));
  const list = once(() => new Intl.ListFormat(locale, { style: 'narrow' }));

  return {
    locale,
    number: (value: number) => number().format(value),
    list: (items: readonly string[]) => list().format(items),
    longDate: (at: number) => longDate().format(at),
    date: placed(date),
    dateTime: placed(dateTime),
    time: placed(time),
    /** To the second. */
    instant: placed(dates({ dateStyle: 'medium', timeStyle: 'medium' })),
    /** A calendar day, as yyyy-mm-dd. */
    day: (day: string) => date().format(new Date(`${day}T12:00`)),
    /** The time of day, with the date if that is not today. */
    moment: (at: number) => (date().format(at) === date().format() ? time : dateTime)().format(at),
    /** Nothing for less than a minute. */
    ago(at: number, now: number) {
      const unit = units.find(([, length]) => now - at >= length);
      return unit && relative().format(-Math.floor((now - at) / unit[1]), unit[0]);
    },
  };
}

const made: Partial<Record<Language, ReturnType<typeof formatsOf>>> = {};
const formatsFor = (language: Language) => (made[language] ??= formatsOf(language));

/** Dates and numbers in the reader's language and time zone. */
export const useFormat = () => formatsFor(useLanguage());
