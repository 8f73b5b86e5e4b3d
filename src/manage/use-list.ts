import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useDeferredValue, useEffect, useMemo } from 'react';
import type { Page } from '#contract/lists';
import { Unreachable } from '@/api/errors';
import { serverHas } from '@/api/features';
import { refreshSnapshot } from '@/offline/device';
import { type Identified, type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter, useSnapshot, useSnapshotTime } from '@/offline/react';
import { type Listing, type ListQuery, matching, selectPage } from '@/offline/select';
import { storedQuery } from '@/sync/queries';

export interface List<Row> {
  /** `absent`: the server does not answer, and the device holds nothing for this list. */
  state: 'loading' | 'ready' | 'failed' | 'absent';
  rows: readonly Marked<Row>[];
  total: number;
  /** When the server last vouched for these rows. */
  at: number | undefined;
  error: unknown;
  retry: () => void;
}

/**
 * A list has one source: its snapshot once that is complete, until then the list endpoint, whose last
 * answers are stored. Either way the user's unsent changes lie over it.
 */
export function useListSource<Row extends Identified>(
  resource: string,
  key: unknown,
  fetch: (signal: AbortSignal) => Promise<Page<Row>>,
) {
  const snapshot = useSnapshot<Row>(resource);
  const storedAt = useSnapshotTime(resource);
  const enabled = !snapshot.rows && !snapshot.opening;
  const remote = useQuery({
    ...storedQuery([resource, 'page', key], fetch),
    enabled,
    placeholderData: keepPreviousData,
  });
  // When a first download ends, the server's page stays while the snapshot is sorted and rendered in the background.
  const whole = useDeferredValue(!enabled) ? snapshot.rows : undefined;
  const read = whole || snapshot.opening ? undefined : remote.data;
  const changes = useChangesAfter(read?.seen ?? 0, resource);
  const fetched = useMemo(() => read && overlay(read.data.list, changes), [read, changes]);

  // A tab's effects run again each time it is shown.
  useEffect(() => refreshSnapshot(resource), [resource]);

  const failure = remote.error instanceof Unreachable ? 'absent' : 'failed';
  const state: List<Row>['state'] = whole || read ? 'ready' : enabled && remote.error ? failure : 'loading';
  return {
    whole,
    fetched,
    answer: read?.data,
    status: { state, at: storedAt ?? read?.at, error: remote.error, retry: () => void remote.refetch() },
  };
}

type Rows<Row> = readonly Marked<Row>[];

interface PagedOptions<Row, Query> {
  resource: string;
  /** Keep it the same object for as long as it means the same. */
  query: Query;
  listing: Listing<Row, Query>;
  fetch: (signal: AbortSignal) => Promise<Page<Row>>;
  /** Fills in what the server derives for a row, where unsent changes have outdated that. */
  derive?: (rows: Rows<Row>) => Rows<Row>;
}

export function usePagedList<Row extends Identified, Query extends ListQuery<Row>>(
  options: PagedOptions<Row, Query>,
): List<Row> {
  const { resource, query, listing, fetch, derive } = options;
  const { whole, fetched, answer, status } = useListSource(resource, query, fetch);
  const source = whole ?? fetched;
  const rows = useMemo(() => {
    const derived = source && derive?.(source);
    // The same array keeps its sorted order.
    return derived?.some((row, at) => row !== source?.[at]) ? derived : (source ?? []);
  }, [source, derive]);

  const page = useMemo(() => {
    if (!answer) return selectPage(rows, query, listing);
    // Where a new record belongs among the server's pages is not known, so it heads the first.
    const sent = new Set(answer.list.map(({ id }) => id));
    const made = rows.filter(({ id }) => !sent.has(id)).filter(matching(query, listing));
    const kept = rows.filter(({ id }) => sent.has(id));
    return {
      list: query.pageNum === 1 ? [...made.toReversed(), ...kept] : kept,
      total: answer.total + made.length - (sent.size - kept.length),
    };
  }, [answer, rows, query, listing]);

  return { ...status, rows: page.list, total: page.total };
}

interface PagedValues<Field> {
  keywords?: string | undefined;
  status?: '0' | '1' | undefined;
  page?: string | undefined;
  size?: string | undefined;
  sort?: Field | undefined;
  order?: 'asc' | 'desc' | undefined;
}

export const statusOf = (status: '0' | '1' | undefined) => status && (Number(status) as 0 | 1);

/** The order that a user has picked, if any. */
export const orderOf = <Field extends string>({ sort, order }: PagedValues<Field>) =>
  sort && { field: sort, direction: order === 'desc' ? ('DESC' as const) : ('ASC' as const) };

/** The parts of a list query that every paged list shares. `unsorted` is the order until a user picks one. */
export const pagedQuery = <Field extends string>(
  values: PagedValues<Field>,
  unsorted?: { field: Field; direction: 'ASC' | 'DESC' },
) => ({
  pageNum: Number(values.page ?? 1),
  pageSize: Number(values.size ?? 10),
  keywords: values.keywords,
  status: statusOf(values.status),
  ...(serverHas('sorting') ? (orderOf(values) ?? unsorted) : undefined),
});

/** A range of days as a query takes it: in the viewer's zone. */
export const dayQuery = ({ from = '', to = '' }: { from?: string | undefined; to?: string | undefined }) =>
  from || to ? { createTime: [from, to], tz: new Intl.DateTimeFormat().resolvedOptions().timeZone } : {};
