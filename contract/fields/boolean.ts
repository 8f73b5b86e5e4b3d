import * as z from 'zod/mini';
import { say } from '../language';
import type { FieldBase, Kind } from './kind';

export interface BooleanField extends FieldBase {
  kind: 'boolean';
  default?: boolean;
}

export const yes = { en: 'Yes', zh: '是' };
export const no = { en: 'No', zh: '否' };

/** In a query string it is text. */
const truth = z.pipe(
  z.pipe(
    z.unknown(),
    z.transform((value) => (value === 'true' || value === 'false' ? value === 'true' : value)),
  ),
  z.boolean(),
);

export const booleanKind: Kind<BooleanField, boolean> = {
  schema: () => truth,
  empty: () => false,
  storedAs: () => 'flag',
  sortKey: Number,
  filter: 'equal',
  toText: (value, _field, { language }) => say(value ? yes : no, language),
};
