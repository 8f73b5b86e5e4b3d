import { TZDate } from '@date-fns/tz';
import type { Wording } from '#contract/language';

// Days and times as people and other systems write them.

const months = 'january february march april may june july august september october november december'.split(
  ' ',
);

const yearFirst = /^(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(\d\d)(\d\d))$/;
const yearLast = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/;
const monthInWords =
  /^(?:[a-z]+day,? )?(?:(\d\d?)(?:st|nd|rd|th)?[-. ]+([a-z]{3,})|([a-z]{3,})[-. ]+(\d\d?)(?:st|nd|rd|th)?)[-., ]+(\d{4})$/;
const timeAtEnd =
  /(?:t|,? |(?<=日))(上午|下午)? ?(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(z|utc|[-+][01]\d:?[0-5]\d)?$/;

export type DayOrder = 'day first' | 'month first' | undefined;

const plain = (text: string) => text.normalize('NFKC').toLowerCase().replaceAll(/\s+/g, ' ');

/** What a column's own dates tell of the order in 01/02/2026. Nothing if none tells, or they disagree. */
export function dayOrderOf(texts: readonly string[]): DayOrder {
  const told = new Set<DayOrder>();
  for (const text of texts) {
    const [, first, , second] = yearLast.exec(plain(text.slice(0, 60)).replace(timeAtEnd, '')) ?? [];
    if (Number(first) > 12 && Number(second) <= 12) told.add('day first');
    if (Number(second) > 12 && Number(first) <= 12) told.add('month first');
  }
  return told.size === 1 ? [...told][0] : undefined;
}

/** The year, the month and the day. */
function partsOf(text: string, order: DayOrder): unknown[] | 'ambiguous' {
  const iso = yearFirst.exec(text);
  if (iso) return [iso[1], iso[2] ?? iso[4], iso[3] ?? iso[5]];
  const worded = monthInWords.exec(text);
  const name = worded?.[2] ?? worded?.[3] ?? '';
  if (worded)
    return [worded[5], months.findIndex((month) => month.startsWith(name)) + 1, worded[1] ?? worded[4]];

  const [, first, mark, second, year] = yearLast.exec(text) ?? [];
  if (Number(second) > 12) return [year, first, second];
  // Nobody who puts the month first writes points between.
  if (!year || Number(first) > 12 || Number(first) === Number(second) || (mark === '.' && !order))
    return [year, second, first];
  if (!order) return 'ambiguous';
  return order === 'day first' ? [year, second, first] : [year, first, second];
}

const pad = (part: unknown) => String(part).padStart(2, '0');

/** A text as a day of the calendar, and as the moment that it is in `zone` unless it names its own offset. */
export function readDate(
  typed: string,
  order: DayOrder,
  zone: string,
): { day: string; moment: string } | { problem: Wording } {
  const text = plain(typed.slice(0, 60));
  const parts = partsOf(text.replace(timeAtEnd, ''), order);
  if (parts === 'ambiguous') {
    return {
      problem: {
        en: `In “${typed}” the day could be first or second. Write it as yyyy-mm-dd`,
        zh: `无法判断“${typed}”中日和月的顺序，请按 yyyy-mm-dd 格式填写`,
      },
    };
  }
  const day = parts.map(pad).join('-');
  const [, half, hours = '0', minutes = '0', seconds = '0', amOrPm = half, offset] =
    timeAtEnd.exec(text) ?? [];
  const isAfternoon = amOrPm === 'pm' || amOrPm === '下午';
  const hour = amOrPm && Number(hours) <= 12 ? (Number(hours) % 12) + (isAfternoon ? 12 : 0) : Number(hours);
  const wall = `${day}T${[hour, minutes, seconds].map(pad).join(':')}`;

  // The 30th of February parses, as a day in March. The year 1, which some programs write for no date, would be 1901.
  if (day.startsWith('00') || new Date(`${wall}Z`).toJSON()?.slice(0, 19) !== wall) {
    const shown = typed.slice(0, 60);
    return {
      problem: {
        en: `“${shown}” is not a date. Write it as yyyy-mm-dd`,
        zh: `“${shown}”不是日期，请按 yyyy-mm-dd 格式填写`,
      },
    };
  }
  const [year = 0, month = 0, date = 0] = parts.map(Number);
  const moment = offset
    ? new Date(wall + offset.replace(/z|utc/, 'Z').replace(/(\d\d)(\d\d)$/, '$1:$2'))
    : new Date(new TZDate(year, month - 1, date, hour, Number(minutes), Number(seconds), zone).getTime());
  return { day, moment: moment.toJSON() };
}
