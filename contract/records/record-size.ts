import type { Values } from '../fields/values';
import { limits } from '../limits';

const encoder = new TextEncoder();
const bytesOf = (value: unknown) => encoder.encode(JSON.stringify(value ?? null)).length;

/** For values that are more than a record holds: their size, and the id of the largest. */
export function excessOf(values: Values) {
  const bytes = bytesOf(values);
  if (bytes <= limits.recordBytes) return undefined;
  const [largest = ''] = Object.keys(values).toSorted((a, b) => bytesOf(values[b]) - bytesOf(values[a]));
  return { bytes, largest };
}
