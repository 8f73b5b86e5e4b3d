import * as z from 'zod/mini';
import type { Field } from '#contract/fields/kinds';
import { filterSchemaOf } from '#contract/fields/schema';
import { filterOf, type Values } from '#contract/fields/values';
import { say } from '#contract/language';
import type { List } from '#contract/records/list';
import { currentLanguage } from '@/i18n/messages';
import { pagedQuery } from '@/manage/use-list';
import { pagedParams, param, type SearchValues, type View } from '@/manage/view';
import { dayParamsOf } from './day-params';

// A list's filters, sort and page live in its tab's address. A filter goes there by its field's id.

/** A filter's value as the list's query takes it; nothing if the text in the address is not one. */
const filterValue = (field: Field, text: string | undefined) =>
  text && filterSchemaOf(field).safeParse(filterOf(field) === 'any' ? [text] : text).data;

function paramsOf(field: Field): [string, z.ZodMiniType<string | undefined>][] {
  if (filterOf(field) === 'days')
    return Object.values(dayParamsOf(field)).map((name) => [name, param(z.iso.date())]);
  return [[field.id, param(z.string().check(z.refine((text) => filterValue(field, text) !== undefined)))]];
}

type SortName<L extends List> = z.output<L['query']> extends { field?: infer Id } ? Id & string : string;

type Paging<L extends List> = Omit<
  z.output<z.ZodMiniObject<ReturnType<typeof pagedParams<string>>>>,
  'status' | 'sort'
> & { sort?: SortName<L> | undefined };

type FilterName<F> = F extends { id: infer Id extends string; filtered: true }
  ? F extends { kind: 'date' | 'dateTime' }
    ? `${Id}From` | `${Id}To`
    : Id
  : never;

/** What the address of a list's page may hold. */
type ListSearch<L extends List> = Paging<L> &
  Partial<Record<FilterName<L['fields'][number]>, string | undefined>>;

/** The view of a described list, under the names by which routes refer to it. `more` is what else its address has. */
export function viewOf<L extends List, More extends string = never>(
  list: L,
  components: readonly string[],
  more?: Record<More, z.ZodMiniType<string | undefined>>,
) {
  const { status: _ownFilter, ...paging } = pagedParams(list.sortable.map(({ id }) => id));
  const without = param(z.enum(list.emptiable?.map(({ id }) => id) ?? []));
  const view: View = {
    components,
    label: () => say(list.name, currentLanguage()),
    search: z.object({
      ...paging,
      ...Object.fromEntries(list.filtered.flatMap(paramsOf)),
      without,
      ...more,
    }),
  };
  return view as View<ListSearch<L> & Partial<Record<More, string | undefined>>>;
}

/** The query that an address asks for. Days are those of the viewer's zone. */
export function queryOf<L extends List>(list: L, values: SearchValues) {
  const { status: _ownFilter, ...paging } = pagedQuery(values);
  const filters: Values = values.without ? { without: values.without } : {};
  for (const field of list.filtered) {
    if (filterOf(field) !== 'days') {
      filters[field.id] = filterValue(field, values[field.id]);
      continue;
    }
    const days = Object.values(dayParamsOf(field)).map((name) => values[name] ?? '');
    if (days.some(Boolean))
      Object.assign(filters, { [field.id]: days, tz: new Intl.DateTimeFormat().resolvedOptions().timeZone });
  }
  return { ...filters, ...paging } as z.output<L['query']>;
}
