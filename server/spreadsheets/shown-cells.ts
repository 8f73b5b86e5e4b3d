// A workbook stores a value and a number format. What people see, and mean, is the two together.
import { dateToSerial, format, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { trimPasted } from '#contract/text/clean';
import type { Cell } from './sheet';

/** Spreadsheets keep this many digits of a number, and turn the rest into zeros. */
const exactDigits = 15;
const allDigits = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: exactDigits });

// A date is stored as a serial: a count of days, with the time as its fraction.
const firstSerialOf1904 = 1462;
const firstSerialOf10000 = 2_958_466;
/** The count includes a 29 February 1900, which never was. */
const falseLeapDay = 60;

export type NumberFormat = ReturnType<typeof numberFormat>;

export function numberFormat(given: string) {
  const pattern = given && isValidFormat(given) ? given : 'General';
  const { type, isDate } = getFormatInfo(pattern);
  return { pattern, type, isDate, isPlain: /^(general|@)$/i.test(pattern) };
}

export const general = numberFormat('General');

/** A built-in date is shown as the reader's system prefers, so here it is in the order that nobody misreads. */
export const builtInPattern = (id: number) => getFormatFromId(id).replace('m/d/yyyy', 'yyyy-mm-dd');

export const shownText = (text: string, { pattern, isPlain }: NumberFormat) =>
  trimPasted(text && !isPlain && pattern.includes('@') ? format(pattern, text) : text);

function shownDate(serial: number, { pattern }: NumberFormat): Cell {
  const seconds = Math.round(serial * 86_400);
  const date = new Date(Date.UTC(1899, 11, serial < falseLeapDay ? 31 : 30, 0, 0, seconds));
  return { text: trimPasted(format(pattern, serial)), date: date.toISOString().slice(0, 19) };
}

/** `countsFrom1904` is a setting of the workbook, which older Macs chose. */
export function shownNumber(number: number, shownAs: NumberFormat, countsFrom1904: boolean): Cell {
  const { pattern, type, isDate, isPlain } = shownAs;
  const serial = countsFrom1904 && type !== 'time' ? number + firstSerialOf1904 : number;
  if (isDate && serial >= 0 && serial < firstSerialOf10000) return shownDate(serial, shownAs);

  if (Math.abs(number) >= 10 ** exactDigits)
    return { text: number.toExponential().toUpperCase(), number, flaw: 'rounded' };
  // General shows a phone number with an exponent only for want of room.
  if (isPlain || isDate) return { text: allDigits.format(number), number };
  const text = trimPasted(format(pattern, number));
  const hasExponent = type === 'scientific' || (type === 'general' && /\dE[+-]\d/.test(text));
  return hasExponent ? { text, number, flaw: 'rounded' } : { text, number };
}

const isoMoment = /^(?:(\d{4})-(\d\d)-(\d\d))?T?(?:(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?Z?$/;

/** For a cell that holds a date, a time or both as ISO text. Anything else in it, such as a duration, stays text. */
export function shownIsoDate(iso: string, shownAs: NumberFormat): Cell {
  const [matched, year, month, day, hours, minutes = 0, seconds = 0] = isoMoment.exec(iso) ?? [];
  if (!matched) return iso;
  const days = (year && dateToSerial([year, month, day].map(Number))) || 0;
  const serial = days + ((Number(hours ?? 0) * 60 + Number(minutes)) * 60 + Number(seconds)) / 86_400;
  const asWritten = `${year ? 'yyyy-mm-dd' : ''} ${hours ? 'hh:mm:ss' : ''}`;
  return serial < 0 ? iso : shownDate(serial, shownAs.isDate ? shownAs : numberFormat(asWritten));
}
