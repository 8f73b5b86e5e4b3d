import * as z from 'zod/mini';
import { limits } from '../limits';
import { dayRange } from '../lists';
import { problem } from '../problem';
import { type Field, kindOf } from './kinds';
import { defaultOf, emptyOf, filterOf, isMultiple, refersToRecords } from './values';

const isBlank = (value: unknown) => (typeof value === 'string' ? !value.trim() : (value ?? null) === null);

/** Order and repeats mean nothing in a set, so equal sets come out alike. */
const setOf = (one: z.ZodMiniType) =>
  z.array(one).check(
    z.maxLength(limits.idsInPath),
    z.overwrite((values) => [...new Set(values)].toSorted((a, b) => (String(a) < String(b) ? -1 : 1))),
  );

function requiredSchema(field: Field): z.ZodMiniType {
  const one = kindOf(field).schema(field);
  if (isMultiple(field)) return setOf(one).check(z.minLength(1));
  if (kindOf(field).searchText) return (one as z.ZodMiniString).check(z.minLength(1));
  return z.pipe(z.unknown().check(z.refine((value) => !isBlank(value), problem('required'))), one);
}

/** Null stands for the field's own empty value. So does a blank text, but not for a record's id, which nobody types. */
function optionalSchema(field: Field): z.ZodMiniType {
  const one = kindOf(field).schema(field);
  const empty = emptyOf(field);
  const meansEmpty = (value: unknown) => (refersToRecords(field) ? value === null : isBlank(value));
  const orEmpty = z.pipe(
    z.unknown(),
    z.transform((value) => (meansEmpty(value) ? empty : value)),
  );
  return z.pipe(orEmpty, isMultiple(field) ? setOf(one) : empty === null ? z.nullable(one) : one);
}

/** Cleans and checks a field's value. One that is left out is the default, or else empty. */
export function schemaOf(field: Field): z.ZodMiniType {
  // Whether a field with `showIf` is required depends on the rest of the form, which `describeList` checks.
  const isRequired = field.required && !field.showIf;
  const schema = isRequired ? requiredSchema(field) : optionalSchema(field);
  const fallback = defaultOf(field) ?? (isRequired ? undefined : emptyOf(field));
  return fallback === undefined ? schema : z._default(schema, fallback);
}

/** The parameter by which a list is narrowed by this field. */
export function filterSchemaOf(field: Field): z.ZodMiniType {
  const one = kindOf(field).schema(field);
  const rule = filterOf(field);
  return rule === 'days' ? dayRange : z.optional(rule === 'any' ? setOf(one) : one);
}
