import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import type { Page } from '#contract/lists';
import { Unreachable } from '@/api/errors';
import { serverHas } from '@/api/features';
import { useAllRows, useListPage, useShownPage } from '@/offline/list-hooks';
import type { Derive } from '@/offline/lists/kept-order';
import type { ListInMemory } from '@/offline/lists/list-in-memory';
import { type Identified, type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter, useDevice, useIsOffline, useSnapshotTime } from '@/offline/react';
import { type Listing, type ListQuery, matching } from '@/offline/select';
import { storedQuery } from '@/sync/queries';
import { refreshSnapshot } from '@/sync/refresh/when-to-refresh';

export interface List<Row> {
  /** `absent`: the server does not answer, and the device holds nothing for this list. */
  state: 'loading' | 'ready' | 'failed' | 'absent';
  rows: readonly Marked<Row>[];
  total: number;
  /** The rows and the total only stand in, such as those of the last query, until the answer to this one is there. */
  isProvisional: boolean;
  /** When the server last vouched for these rows. */
  at: number | undefined;
  error: unknown;
  retry: () => void;
  /** The rows of all pages, in order. Only while the device has the whole list. */
  readAll?: ((signal: AbortSignal) => Promise<readonly Marked<Row>[]>) | undefined;
}

interface Held<Row> {
  /** The device has answered. */
  isAnswered: boolean;
  /** It may be about to. */
  opening: boolean;
  /** What it can show until then. */
  standIn?: { data: Page<Row>; seen: number } | undefined;
  /** Its answer is about to be replaced. */
  isPassing?: boolean;
}

/**
 * A list has one source: its snapshot once that is complete, until then the list endpoint, whose last answers are
 * stored. This gives the page to show while the snapshot gives none, also with the user's unsent changes over it.
 */
function useFallback<Row extends Identified>(
  resource: string,
  key: unknown,
  fetch: (signal: AbortSignal) => Promise<Page<Row>>,
  { isAnswered, opening, standIn, isPassing = false }: Held<Row>,
) {
  const storedAt = useSnapshotTime(resource);
  // Once the server has been the source, it stays so while a download that has just ended is being read.
  const [wasRemote, setWasRemote] = useState(false);
  const isLookedUp = useDevice(({ resources, heads }) => !resources.includes(resource) || resource in heads);
  const enabled = !isAnswered && (!opening || (wasRemote && isLookedUp));
  if (enabled !== wasRemote) setWasRemote(enabled);

  const remote = useQuery({
    ...storedQuery([resource, 'page', key], fetch),
    enabled,
    placeholderData: keepPreviousData,
  });
  const read = enabled ? remote.data : isAnswered ? undefined : standIn;
  const changes = useChangesAfter(read?.seen ?? 0, resource);
  const fetched = useMemo(() => read && overlay(read.data.list, changes), [read, changes]);

  // A tab's effects run again each time it is shown.
  useEffect(() => refreshSnapshot(resource), [resource]);

  const failure = remote.error instanceof Unreachable ? 'absent' : 'failed';
  const state: List<Row>['state'] =
    isAnswered || read ? 'ready' : enabled && remote.error ? failure : 'loading';
  const at = storedAt ?? (enabled ? remote.data?.at : undefined);
  const isProvisional = enabled ? remote.isPlaceholderData : !isAnswered || isPassing;
  return {
    fetched,
    answer: read?.data,
    status: { state, isProvisional, at, error: remote.error, retry: () => void remote.refetch() },
  };
}

/** For a list that is wanted whole, such as a tree, or that has no snapshot, such as the log. */
export function useListSource<Row extends Identified>(
  resource: string,
  key: unknown,
  fetch: (signal: AbortSignal) => Promise<Page<Row>>,
) {
  const { rows: whole, opening } = useAllRows<Row>(resource);
  return { whole, ...useFallback(resource, key, fetch, { isAnswered: Boolean(whole), opening }) };
}

interface PagedOptions<Row, Query> {
  resource: string;
  query: Query;
  /** Keep it the same object for as long as it means the same. */
  listing: Listing<Row, Query>;
  fetch: (signal: AbortSignal) => Promise<Page<Row>>;
  /**
   * Fills in what the server derives for a row, where unsent changes have outdated that. It is given any few rows.
   * Keep it the same function for as long as it means the same.
   */
  derive?: Derive<Marked<Row>>;
  /** The device keeps only some of the rows. Its page then stands in for the server's, for as long as that is away. */
  isPartlyKept?: boolean;
}

/** One page of a list, from the device if it has the list and else from the server. */
export function usePagedList<Row extends Identified, Query extends ListQuery<Row>>(
  options: PagedOptions<Row, Query>,
): List<Row> {
  const { resource, query, listing, fetch, derive } = options;
  const kept = useListPage(resource, query, listing, { derive, remember: true });
  const opening = kept.opening || kept.isOld;
  const standIn = useShownPage<Row>(resource, opening ? query : undefined);
  // Unlike an old answer, the stored page has followed the changes since.
  const own = standIn ? undefined : kept.page;
  const asksServer = !useIsOffline() && options.isPartlyKept;
  const { fetched, answer, status } = useFallback(resource, query, fetch, {
    isAnswered: Boolean(own) && !asksServer,
    opening: opening && !asksServer,
    standIn,
    isPassing: kept.isPassing,
  });

  const page = asksServer && answer && !status.isProvisional ? undefined : own;

  const fallback = useMemo(() => {
    const rows = (fetched && derive?.(fetched)) ?? fetched ?? [];
    // Where a new record belongs among the pages is not known, so it heads the first.
    const sent = new Set(answer?.list.map(({ id }) => id));
    const made = rows.filter(({ id }) => !sent.has(id)).filter(matching(query, listing));
    const kept = rows.filter(({ id }) => sent.has(id));
    return {
      list: query.pageNum === 1 ? [...made.toReversed(), ...kept] : kept,
      total: (answer?.total ?? 0) + made.length - (sent.size - kept.length),
    };
  }, [answer, fetched, derive, query, listing]);

  const lists = useDevice((state) => state.lists);
  async function readAll(signal: AbortSignal) {
    const whole = { ...query, pageNum: 1, pageSize: Number.MAX_SAFE_INTEGER };
    const ask = (stored: ListInMemory<Row>) => stored.page(whole, listing, { derive, signal });
    const all = await lists?.ask(resource, ask, signal);
    if (!all) throw new Unreachable('The list has left this device');
    return all.list;
  }

  const { list, total } = page ?? fallback;
  const standsIn = asksServer && page && ({ state: 'ready', isProvisional: true } as const);
  return { ...status, ...standsIn, rows: list, total, readAll: page && readAll };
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
