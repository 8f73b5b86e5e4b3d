import * as z from 'zod/mini';
import { instant } from '../fields';
import { createTimeField, updateTimeField } from '../fields/common';
import type { Field, ValueOf } from '../fields/kinds';
import { filterSchemaOf, schemaOf } from '../fields/schema';
import { filterOf, isAsked, isEmpty, isSearched, isSortable, type Values } from '../fields/values';
import { listQuery, timeZone } from '../lists';
import { problem } from '../problem';
import { readings } from '../text/pinyin';
import type { Description } from './description';
import { isTypeResource } from './names';

type FormShape<D extends Description> = {
  -readonly [F in D['fields'][number] as F['id']]: F extends { required: true; default?: undefined }
    ? z.ZodMiniType<ValueOf<F>>
    : z.ZodMiniDefault<z.ZodMiniType<ValueOf<F>>>;
};

type AnyField<D extends Description> =
  | D['fields'][number]
  | (D extends { derived: readonly (infer F extends Field)[] } ? F : never);

type FilterValue<F extends Field> = F extends { kind: 'date' | 'dateTime' }
  ? string[]
  : NonNullable<ValueOf<F>>;

type QueryShape<D extends Description> = ReturnType<
  typeof listQuery<(AnyField<D>['id'] | 'createTime' | 'updateTime')[]>
> & { tz: typeof timeZone } & {
  -readonly [F in AnyField<D> as F extends { filtered: true } ? F['id'] : never]: z.ZodMiniOptional<
    z.ZodMiniType<FilterValue<F>, FilterValue<F>>
  >;
};

const rowFacts = { id: z.string(), pinyin: readings, createTime: instant, updateTime: instant };

/** A description with all that follows from it alone. */
export interface List extends Description {
  /** Those of the form, then the derived ones. */
  allFields: readonly Field[];
  order: NonNullable<Description['order']>;
  searched: readonly Field[];
  sortable: readonly Field[];
  filtered: readonly Field[];
  /** The fields that a query may name as `without`, to keep the records in which that is empty. */
  emptiable?: readonly Field[];
  /** Checks each field by itself. */
  form: z.ZodMiniObject<Record<string, z.ZodMiniType>>;
  /** Also checks what one field's value asks of another. */
  checkedForm: z.ZodMiniObject<Record<string, z.ZodMiniType>>;
  row: z.ZodMiniObject<Record<string, z.ZodMiniType>>;
  /** Paging, keywords, a sort and the filters. */
  query: z.ZodMiniType;
}

type Described<D extends Description> = D &
  Pick<List, 'allFields' | 'order' | 'searched' | 'sortable' | 'filtered'> & {
    form: z.ZodMiniObject<FormShape<D>>;
    checkedForm: z.ZodMiniObject<FormShape<D>>;
    row: z.ZodMiniObject<FormShape<D> & typeof rowFacts>;
    query: z.ZodMiniObject<QueryShape<D>>;
  };

const shapeOf = (fields: readonly Field[], schema: (field: Field) => z.ZodMiniType) =>
  Object.fromEntries(fields.map((field) => [field.id, schema(field)]));

export const requiredWhenAsked = (field: Field) =>
  z.refine<Values>((values) => !(isAsked(field, values) && isEmpty(values[field.id])), {
    ...problem('required'),
    path: [field.id],
    // Also while other fields are wrong, so that a form shows all its problems at once.
    when: ({ value }) => typeof value === 'object' && value !== null,
  });

/** Whether a stored record can lack a value. A type that has records can be given a required field. */
export const mayBeEmpty = ({ resource, fields }: List, field: Field) =>
  !field.required || Boolean(field.showIf) || (isTypeResource(resource) && fields.includes(field));

/**
 * Works out a list's schemas from its description.
 *
 * @example
 * const vehicleList = describeList({ resource: 'app-vehicles', …, fields: [{ id: 'plate', kind: 'text', … }] });
 * vehicleList.form.parse({ plate: ' AB12 CDE ' }); // { plate: 'AB12 CDE' }
 */
export function describeList<const D extends Description>(description: D) {
  const { fields, derived = [], order = { field: 'createTime', direction: 'DESC' } } = description;
  const times = [createTimeField, updateTimeField].filter(({ id }) => !derived.some((own) => own.id === id));
  const allFields = [...fields, ...derived, ...times];
  const sortable = allFields.filter(isSortable);
  const filtered = allFields.filter(filterOf);
  const form = z.object(shapeOf(fields, schemaOf));

  const list: List = {
    ...description,
    allFields,
    order,
    searched: allFields.filter(isSearched),
    sortable,
    filtered,
    form,
    checkedForm: form.check(
      ...fields.filter((field) => field.required && field.showIf).map(requiredWhenAsked),
    ),
    row: z.extend(form, rowFacts),
    query: z.object({
      ...listQuery(sortable.map(({ id }) => id)),
      ...shapeOf(filtered, filterSchemaOf),
      ...(filtered.some(({ kind }) => kind === 'dateTime') && { tz: timeZone }),
    }),
  };
  // The compiler cannot follow schemas that are built in a loop, so their types are worked out apart, above.
  return list as unknown as Described<D>;
}

/** Throws for an id that the list does not have, which is a mistake in the code. */
export function fieldOf({ allFields, resource }: List, id: string): Field {
  const field = allFields.find((one) => one.id === id);
  if (!field) throw new Error(`${resource} has no field ${id}`);
  return field;
}
