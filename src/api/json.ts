import { isInteger, isSafeNumber, parse } from 'lossless-json';

const idKey = /^(id|value|\w+Ids?)$/;
/** A number of 15 digits or fewer is never rounded. This also finds a few texts, which only costs time. */
const longNumber = /(^|[:,[])\s*-?\d{16}/;

const asText = (value: unknown) => (typeof value === 'number' ? String(value) : value);

function turnIdsIntoText(parsed: unknown) {
  if (typeof parsed !== 'object' || parsed === null) return;
  const fields = parsed as Record<string, unknown>;
  for (const key of Object.keys(fields)) {
    const value = fields[key];
    if (typeof value === 'string' || value === null) continue;
    if (idKey.test(key)) fields[key] = Array.isArray(value) ? value.map(asText) : asText(value);
    turnIdsIntoText(value);
  }
}

const exactly = (digits: string) => (isInteger(digits) && !isSafeNumber(digits) ? digits : Number(digits));

/**
 * Some servers send 64-bit ids as bare numbers, which `JSON.parse` rounds. Here every id is exact text. The exact
 * parser is five times slower, which a large list's download would feel, so it gets only what needs it.
 */
export function parseJson(json: string): unknown {
  const parsed: unknown = longNumber.test(json) ? parse(json, null, exactly) : JSON.parse(json);
  turnIdsIntoText(parsed);
  return parsed;
}
