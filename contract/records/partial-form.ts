import * as z from 'zod/mini';
import type { Field } from '../fields/kinds';
import { schemaOf } from '../fields/schema';
import { requiredWhenAsked } from './list';

/** Checks the fields for which `isChecked` holds, and passes the others as they are. */
export function formOf(fields: readonly Field[], isChecked: (id: string) => boolean) {
  const shape = fields.map(
    (field) => [field.id, isChecked(field.id) ? schemaOf(field) : z.unknown()] as const,
  );
  const conditional = fields.filter(
    ({ id, required, showIf }) => required && showIf && [id, showIf.field].some(isChecked),
  );
  return z
    .object<Record<string, z.ZodMiniType>>(Object.fromEntries(shape))
    .check(...conditional.map(requiredWhenAsked));
}
