import type { Values } from '#contract/fields/values';
import { limits } from '#contract/limits';

// A type's long texts together can be more than one request carries. Such a change must not enter the outbox.

/** What a request has room for, besides its id and version. */
const roomBytes = limits.bodyBytes - 1000;
/** An edit carries a record twice: as it is to be, and as its author saw it. */
const recordBytes = 450_000;

const encoder = new TextEncoder();
const bytesOf = (value: unknown) => encoder.encode(JSON.stringify(value)).length;

export const fitsRequest = (body: Values) => bytesOf(body) <= roomBytes;

/** For a form that is too large to save: its size, the most that it may be, and the id of its largest field. */
export function excessOf(values: Values, base: Values = {}) {
  const bytes = bytesOf(values);
  const mostBytes = Math.max(Math.min(recordBytes, roomBytes - bytesOf(base)), 0);
  if (bytes <= mostBytes) return undefined;
  const [largest = ''] = Object.keys(values).toSorted((a, b) => bytesOf(values[b]) - bytesOf(values[a]));
  return { bytes, mostBytes, largest };
}
