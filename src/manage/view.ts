import { useMemo } from 'react';
import * as z from 'zod/mini';
import type { Feature } from '#contract/features';
import { isOffered } from '@/api/features';
import { mainPageOf, type PageNode, usePageTree } from '@/session/pages';
import { addressAt } from '@/ui/address';
import { useTab } from '@/ui/tab';

export type SearchValues = Record<string, string | undefined>;

/** A view as the server's routes name it, with the query that it understands. */
export interface View<Values extends SearchValues = SearchValues> {
  components: readonly string[];
  /** Its name in the reader's language, for those who build menus. */
  label: () => string;
  search: z.ZodMiniType<Values>;
  /** What a server must have for it. On any other it is left out of the menu. */
  feature?: Feature;
  /** The same for single filters, by their names in `search`. On any other server they are ignored. */
  filterFeatures?: Readonly<Partial<Record<string, Feature>>>;
}

/** What a link may ask of a view. */
export type SearchOf<V extends View> = Partial<z.output<V['search']>>;

/** A part of the query. One that does not fit counts as absent, so a damaged link still opens. */
export const param = <S extends z.ZodMiniType<string>>(schema: S) => z.catch(z.optional(schema), undefined);

export const pageSizes = ['10', '20', '30', '50'] as const;

export const listParams = <const Field extends string>(sortable: readonly Field[]) => ({
  keywords: param(z.string()),
  status: param(z.enum(['0', '1'])),
  sort: param(z.enum(sortable)),
  order: param(z.enum(['asc', 'desc'])),
});

export const pagedParams = <const Field extends string>(sortable: readonly Field[]) => ({
  ...listParams(sortable),
  page: param(z.string().check(z.regex(/^[1-9]\d{0,5}$/))),
  size: param(z.enum(pageSizes)),
});

export const dayParams = { from: param(z.iso.date()), to: param(z.iso.date()) };

export interface Filters<Values extends SearchValues = SearchValues> {
  values: Values;
  /** Goes back to the first page, unless the patch names another. */
  set(patch: Partial<Values>): void;
  /** Whether the server can filter by this, so that its control is worth showing. */
  offers(name: string): boolean;
  /** Whether anything narrows the list. */
  active: boolean;
  clear(): void;
  /** The filters and the sort, as they would be saved. */
  chosen: SearchValues;
  replace(chosen: SearchValues): void;
}

export const offersFilter = ({ filterFeatures = {} }: Pick<View, 'filterFeatures'>, name: string) =>
  !Object.hasOwn(filterFeatures, name) || isOffered({ feature: filterFeatures[name] });

const notFilters = new Set(['page', 'size', 'sort', 'order', 'title', 'view', 'by']);

/** A view's filters, sort and page, which live in its tab's address. `fixed` names those that "clear" leaves. */
export function useFilters<Values extends SearchValues>(
  view: Pick<View<Values>, 'search' | 'filterFeatures'>,
  fixed: readonly (keyof Values)[] = [],
): Filters<Values> {
  const { search, setSearch } = useTab();
  const values = useMemo(() => {
    const offered = Object.entries(search).filter(([name]) => offersFilter(view, name));
    return view.search.parse(Object.fromEntries(offered));
  }, [view, search]);
  const narrowing = Object.keys(values).filter(
    (name) => values[name] && !notFilters.has(name) && !fixed.includes(name),
  );
  const set = (patch: Partial<SearchValues>) => setSearch({ page: undefined, ...patch });
  const without = (names: string[]) => Object.fromEntries(names.map((name) => [name, undefined]));
  const chosen = [...narrowing, 'sort', 'order'];
  return {
    values,
    set,
    offers: (name) => offersFilter(view, name),
    active: narrowing.length > 0,
    // A title describes what a link filtered by, unless that is fixed.
    clear: () => set(without(fixed.length > 0 ? narrowing : [...narrowing, 'title'])),
    chosen: Object.fromEntries(chosen.map((name) => [name, values[name]])),
    replace: (next) => set({ ...without(chosen), ...next }),
  };
}

/**
 * Makes addresses of a view, wherever the server has put it, with only the query that the view declares. Nothing if
 * the user does not have it.
 *
 * @example linkTo(tree, logsView)?.({ module: 'users' })
 */
export function linkTo<Values extends SearchValues>(tree: readonly PageNode[], view: View<Values>) {
  const page = mainPageOf(tree, view.components);
  return page && ((search: Partial<Values> & { title?: string }) => addressAt({ path: page.path, search }));
}

export const useLinkTo = <Values extends SearchValues>(view: View<Values>) => linkTo(usePageTree(), view);
