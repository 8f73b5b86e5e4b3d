import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { codes, type Conflict } from '#contract/codes';
import { keepingUntouched } from '#contract/untouched';
import { basis } from '#contract/writes';
import { Refusal, validated } from '../refusal';

export type Fields = Record<string, unknown>;
type Form = z.ZodMiniObject<Record<string, z.ZodMiniType>>;

/** Some of a form's fields, and `base`. The fields wait for `merge`, which knows the stored record. */
export const edit = z.looseObject(basis);
export type Edit = z.output<typeof edit>;

/** A form holds scalars and lists, which its schema has put in order. */
export const sameValue = (a: unknown, b: unknown): boolean => isDeepStrictEqual(a, b);

export const sameForm = (a: Fields, b: Fields) =>
  Object.keys(a).every((field) => sameValue(a[field], b[field]));

const fieldsIn = (form: Form, values: Fields) =>
  Object.entries(form.shape).filter(([field]) => Object.hasOwn(values, field));

/** A value that today's rules refuse is compared as it came. */
function normalised(form: Form, values: Fields): Fields {
  return Object.fromEntries(
    fieldsIn(form, values).map(([field, schema]) => {
      const parsed = schema.safeParse(values[field]);
      return [field, parsed.success ? parsed.data : values[field]];
    }),
  );
}

/** A record's form, fit to be the base of the next try. */
const asStored = (form: Form, stored: Fields) => normalised(keepingUntouched(form, stored, stored), stored);

/** The refusal of a write whose base no longer holds. */
export class ConflictRefusal extends Refusal {
  readonly conflict: Conflict;

  constructor(conflict: Conflict) {
    const wording = { en: 'Someone else changed this record in the meantime', zh: '该记录已被他人修改' };
    super(409, codes.conflict, wording, { data: () => conflict });
    this.conflict = conflict;
  }
}

function refuseConflicts(conflict: Conflict) {
  if (conflict.conflicts.length > 0 || conflict.agreed?.length) throw new ConflictRefusal(conflict);
}

/** The set that the colleague left, without what the editor removed from `base` and with what they added. */
function mergedSet(base: unknown, mine: unknown, theirs: unknown) {
  const [seen = [], sent = [], stored = []] = [base, mine, theirs].map((set) => [set ?? []].flat());
  const kept = stored.filter((one) => sent.includes(one) || !seen.includes(one));
  return [...kept, ...sent.filter((one) => !seen.includes(one))];
}

/**
 * The stored form with the fields that the editor changed. A field that they left out or left alone
 * keeps its stored value; one that someone else has set to a third value is a conflict. The fields named in `sets`
 * never are: they take what each side added and removed.
 */
export function merge<F extends Form>(
  form: F,
  stored: z.output<F>,
  sent: Edit,
  { sets = [] }: { sets?: readonly string[] } = {},
): z.output<F> {
  const seen: Fields = { ...stored, ...sent.base };
  const touched = fieldsIn(form, sent).filter(
    ([field]) => typeof sent[field] !== 'string' || sent[field] !== seen[field],
  );
  const mine: Fields = validated(z.object(Object.fromEntries(touched)), sent);
  const base = normalised(form, sent.base ?? {});
  const theirs = normalised(form, stored);

  const changed = Object.entries(mine).filter(([field, value]) => !sameValue(value, base[field]));
  const contested = changed
    .map(([field]) => field)
    .filter((field) => field in base && !sameValue(theirs[field], base[field]));
  const agreed = contested.filter((field) => sameValue(theirs[field], mine[field]));
  const conflicts = contested.filter((field) => !agreed.includes(field) && !sets.includes(field));
  refuseConflicts({ current: asStored(form, stored), conflicts, ...(sent.exactBase && { agreed }) });

  // Typing a value again is the way to have one that is stored in an outdated spelling cleaned.
  const retyped = Object.entries(mine).filter(([field, value]) => sameValue(value, theirs[field]));
  const combined = contested
    .filter((field) => sets.includes(field))
    .map((field) => [field, mergedSet(base[field], mine[field], theirs[field])] as const);
  const merged = { ...formOf(form, stored), ...Object.fromEntries([...retyped, ...changed, ...combined]) };
  return validated(keepingUntouched(form, stored, merged), merged);
}

/** Refuses to delete a record that has changed, or gained descendants, since its author saw it. */
export function refuseUnseenChanges(form: Form, stored: Fields, base: Fields = {}, descendants?: string[]) {
  const theirs = normalised(form, stored);
  const conflicts = Object.entries(normalised(form, base))
    .filter(([field, seen]) => !sameValue(theirs[field], seen))
    .map(([field]) => field);

  if (descendants && 'descendants' in base) {
    const seen = new Set([base.descendants].flat());
    if (descendants.some((id) => !seen.has(id))) conflicts.push('descendants');
  }
  refuseConflicts({ current: { ...asStored(form, stored), ...(descendants && { descendants }) }, conflicts });
}

/** Just the fields of the form, out of a wider row. */
export function formOf<F extends Form>(form: F, row: z.output<F>): z.output<F> {
  const fields = { ...row };
  for (const field of Object.keys(row))
    if (!Object.hasOwn(form.shape, field)) Reflect.deleteProperty(fields, field);
  return fields;
}
