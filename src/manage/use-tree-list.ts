import { useMemo } from 'react';
import type { Resource } from '#contract/sync';
import { flatten, type Linked, type Nested, subtree } from '#contract/tree';
import type { Marked } from '@/offline/overlay';
import { place, type Placed, untangle, useBranches } from './tree';
import { type List, useListSource } from './use-list';

interface Options<Row> {
  resource: Resource;
  /** The whole tree, always: filters then work offline, and a delete knows everything that it takes along. */
  fetch: (signal: AbortSignal) => Promise<Nested<Row>[]>;
  /** Filters, sorts and nests. */
  select: (rows: readonly Marked<Row>[]) => Nested<Row>[];
  /** The branches that start closed. */
  isClosedAtFirst?: (row: Row) => boolean;
}

export function useTreeList<Row extends Linked>({ resource, fetch, select, isClosedAtFirst }: Options<Row>) {
  const { whole, fetched, status } = useListSource<Row>(resource, 'all', async (signal) => {
    const list = flatten(await fetch(signal)).map((node): Row => ({ ...node, children: undefined }));
    return { list, total: list.length };
  });
  const all = useMemo(() => untangle(whole ?? fetched ?? []), [whole, fetched]);
  const branches = useBranches(isClosedAtFirst ? all.filter(isClosedAtFirst).map(({ id }) => id) : []);
  const rows: Placed<Row>[] = place(select(all), branches.closed);
  const list: List<Placed<Row>> = { ...status, rows, total: rows.length };
  return { list, all, branches, descendantsOf: ({ id }: Linked) => [...subtree(all, id)].slice(1) };
}
