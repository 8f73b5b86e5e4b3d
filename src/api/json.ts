import { isInteger, isSafeNumber, parse } from 'lossless-json';

const idKey = /^(id|value|\w+Ids?)$/;

const asText = (value: unknown) => (typeof value === 'number' ? String(value) : value);

function idsAsText(key: string, value: unknown) {
  if (!idKey.test(key)) return value;
  return Array.isArray(value) ? value.map(asText) : asText(value);
}

/** Some servers send 64-bit ids as bare numbers, which `JSON.parse` rounds. Here every id is exact text. */
export const parseJson = (json: string): unknown =>
  parse(json, idsAsText, (digits) => (isInteger(digits) && !isSafeNumber(digits) ? digits : Number(digits)));
