import * as z from 'zod/mini';
import { problem } from '../problem';
import type { FieldBase, Kind } from './kind';

/** A place on the earth, from the device or typed. */
export interface LocationField extends FieldBase {
  kind: 'location';
}

/** To six places, which is about 10 cm. Adding zero turns -0 into 0. */
const degrees = (limit: number) =>
  z.number(problem('location')).check(
    z.gte(-limit, problem('location')),
    z.lte(limit, problem('location')),
    z.overwrite((value) => Number(value.toFixed(6)) + 0),
  );

const position = z.strictObject(
  {
    lat: degrees(90),
    lng: degrees(180),
    /** In metres, as the device tells it. Null for a place that was typed. */
    accuracy: z._default(z.nullable(z.number().check(z.gte(0), z.overwrite(Math.ceil))), null),
  },
  problem('location'),
);
export type Position = z.output<typeof position>;

export const coordinatesOf = ({ lat, lng }: Position) => `${lat}, ${lng}`;

/** A latitude and a longitude in degrees, as map apps copy them. Anything else is left for the schema to refuse. */
function readPosition(typed: string) {
  const [, lat, lng] =
    /^\(?(-?\d+(?:\.\d+)?)[,;\s]+(-?\d+(?:\.\d+)?)\)?$/.exec(typed.normalize('NFKC').trim()) ?? [];
  return lat && lng ? { lat: Number(lat), lng: Number(lng) } : typed;
}

export const locationKind: Kind<LocationField, Position> = {
  schema: () =>
    z.pipe(
      z.pipe(
        z.unknown(),
        z.transform((value): unknown => (typeof value === 'string' ? readPosition(value) : value)),
      ),
      position,
    ),
  empty: () => null,
  storedAs: () => 'json',
  toCell: coordinatesOf,
  toText: (value) => coordinatesOf(value) + (value.accuracy === null ? '' : ` (±${value.accuracy} m)`),
};
