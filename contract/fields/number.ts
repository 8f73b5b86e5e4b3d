import * as z from 'zod/mini';
import { integer } from '../fields';
import { say, type Text } from '../language';
import { problem } from '../problem';
import { cleanNarrow } from '../text/clean';
import type { FieldBase, Kind } from './kind';

export interface NumberField extends FieldBase {
  kind: 'number';
  default?: number;
  min?: number;
  max?: number;
  /** How many digits may follow the point, up to 6, which is also the default. */
  decimals?: number;
  /** Shown after the number, such as km. */
  unit?: Text;
  /** For a serial number: what stands before it, as F does in F-1024. */
  prefix?: string;
}

const mostDecimals = 6;
const longestTyped = 100;
const largest = 999_999_999_999;

/** A thousand to some readers, and one to others. */
const ambiguous = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** The spellings of a number, each with the marks that group its digits. The other mark is then its point. */
const spellings = [
  { pattern: /^[-+]?(\d+([.,]\d*)?|[.,]\d+)$/, grouping: '' },
  { pattern: /^[-+]?\d{1,3}( \d{3})+([.,]\d+)?$/, grouping: ' ' },
  { pattern: /^[-+]?\d{1,3}(,\d{3})+(\.\d+)?$/, grouping: ',' },
  { pattern: /^[-+]?\d{1,3}(\.\d{3})+(,\d+)?$/, grouping: '.' },
];

function readNumber(typed: string) {
  const spelling = spellings.find(({ pattern }) => pattern.test(typed));
  return spelling ? Number(typed.replaceAll(spelling.grouping, '').replace(',', '.')) : typed;
}

const typedNumber = z.pipe(
  z.union([
    z.number(),
    z.string().check(
      z.overwrite((typed) => (typed.length > longestTyped ? typed : cleanNarrow(typed))),
      z.refine((typed) => !ambiguous.test(typed), problem('ambiguousNumber')),
    ),
  ]),
  z.transform((value): unknown => (typeof value === 'string' ? readNumber(value) : value)),
);

export const numberKind: Kind<NumberField, number> = {
  schema({ min = -largest, max = largest, decimals = mostDecimals }) {
    if (decimals === 0) return integer(min, max);
    return z.pipe(
      z.pipe(typedNumber, z.number(problem('number'))),
      z.number().check(
        // Drops the noise that arithmetic leaves: 0.1 + 0.2 is 0.3 again, and -0 is 0.
        z.overwrite((value) => Number(Number(value.toPrecision(15)).toFixed(12)) + 0),
        z.gte(min),
        z.lte(max),
        z.refine((value) => Number(value.toFixed(decimals)) === value, { params: { decimals } }),
      ),
    );
  },
  empty: () => null,
  storedAs: ({ decimals }) => (decimals === 0 ? 'integer' : 'real'),
  sortKey: (value) => value,
  toCell: (value, { prefix }) => (prefix ? `${prefix}-${value}` : String(value)),
  toText(value, { decimals = mostDecimals, unit, prefix }, { locale, language }) {
    if (prefix) return `${prefix}-${value}`;
    // Only a quantity is grouped: a year or a house number would read oddly.
    const digits = value.toLocaleString(locale, {
      maximumFractionDigits: decimals,
      useGrouping: Boolean(unit),
    });
    return unit ? `${digits} ${say(unit, language)}` : digits;
  },
};
