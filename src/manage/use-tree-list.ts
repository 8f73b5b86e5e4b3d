import { useMemo } from 'react';
import type { Resource } from '#contract/sync';
import { flatten, type Linked, type Nested, subtreesOf } from '#contract/tree';
import type { Marked } from '@/offline/overlay';
import { untangle } from '@/sync/untangle';
import { place, type Placed, useBranches } from './tree';
import { type List, useListSource } from './use-list';

interface Options<Row> {
  resource: Resource;
  /** The whole tree, always: filters then work offline, and a delete knows everything that it takes along. */
  fetch: (signal: AbortSignal) => Promise<Nested<Row>[]>;
  /** Filters, sorts and nests. Keep it the same function for as long as it means the same. */
  select: (rows: readonly Marked<Row>[]) => Nested<Row>[];
  /** Which branches start closed. Likewise the same function. */
  isClosedAtFirst?: ((row: Row) => boolean) | undefined;
}

/** A tree as the rows of a list page: those that match, without what is inside a closed branch. */
export function useTreeList<Row extends Linked>({ resource, fetch, select, isClosedAtFirst }: Options<Row>) {
  const { whole, fetched, status } = useListSource<Row>(resource, 'all', async (signal) => {
    const list = flatten(await fetch(signal)).map((node): Row => ({ ...node, children: undefined }));
    return { list, total: list.length };
  });
  const all = useMemo(() => untangle(whole ?? fetched ?? []), [whole, fetched]);
  const branches = useBranches(
    useMemo(() => isClosedAtFirst && all.filter(isClosedAtFirst).map(({ id }) => id), [all, isClosedAtFirst]),
  );
  const tree = useMemo(() => select(all), [select, all]);
  const rows = useMemo(() => place(tree, branches.closed), [tree, branches.closed]);
  const subtreeOf = useMemo(() => subtreesOf(all), [all]);
  const readAll = whole && (() => Promise.resolve(place(tree)));
  const list: List<Placed<Row>> = { ...status, rows, total: rows.length, readAll };
  return { list, all, branches, subtreeOf, descendantsOf: ({ id }: Linked) => [...subtreeOf(id)].slice(1) };
}
