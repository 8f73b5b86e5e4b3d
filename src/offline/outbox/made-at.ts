import { type ClockReading, offsetOf } from '@/api/server-clock';
import type { Entry } from './entry';

/** When a change was made, for the screen: by the device's clock, unless that puts it before the last contact. */
export const timeOf = ({ madeAt, reading }: Entry) =>
  reading && madeAt < reading.server ? Math.max(madeAt + offsetOf(reading), reading.server) : madeAt;

/**
 * The time to tell the server. A change was made between the last answer before it and now. If the offset
 * of then puts it outside that span, the clock had been changed meanwhile, and the `present` offset is tried.
 * Nothing if neither fits.
 */
export function timeToReport({ madeAt, reading }: Entry, present: ClockReading | undefined) {
  const [earliest, latest] = [reading?.server ?? 0, Date.now() + offsetOf(present)];
  return [reading ?? present, present]
    .map((one) => madeAt + offsetOf(one))
    .find((time) => time >= earliest && time <= latest);
}
