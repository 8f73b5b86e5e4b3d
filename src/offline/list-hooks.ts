import { useCallback, useLayoutEffect, useMemo, useState } from 'react';
import { createStore, useStore } from 'zustand';
import type { Page } from '#contract/lists';
import type { Derive } from './lists/kept-order';
import type { Counts, ListInMemory } from './lists/list-in-memory';
import type { Lists } from './lists/lists';
import type { ShownPage } from './lists/shown-pages';
import { type Ask, watchList } from './lists/watch';
import type { Identified, Marked } from './overlay';
import { useDevice } from './react';
import { keptIfSame } from './replica';
import type { Listing, ListQuery } from './select';

// How a component asks the device about a list. Every answer has the user's unsent changes laid over it, and
// follows later changes. It is absent while the device lacks the whole list, and while `opening` says that the
// device may have it but has not read it yet. So ask the server only if there is no answer and `opening` is false.

/** A page that stays on screen for this long is one that somebody looks at, and not a step in their typing. */
const rememberAfterMs = 300;

interface Options<Answer> {
  /** Whether the list must stay in memory for as long as the component is shown. */
  holds: boolean;
  /** Whether a new answer says the same as the last, so that nothing need be rendered. */
  isSame?: (last: Answer, next: Answer) => boolean;
}

interface Answered<Answer> {
  /** The copy of the list that the answer is about. */
  copy?: string;
  answer?: Answer | undefined;
  /** The list has left memory since, as it does behind a hidden page, and is being read again. */
  isOld?: boolean;
}

/** Asks again whenever the list or `ask` changes. The last answer stays until the next is there. */
function useAnswer<Answer>(resource: string, ask: Ask<Answer> | undefined, options: Options<Answer>) {
  const { holds, isSame } = options;
  const lists = useDevice((state) => state.lists);
  const copy = useDevice(({ heads }) =>
    heads[resource]?.state === 'complete' ? heads[resource].copy : undefined,
  );
  const isUnknown = useDevice(({ resources, heads }) => resources.includes(resource) && !(resource in heads));
  // A store, whose changes React draws at once. With state, a frame of the old rows could come between.
  const [answers] = useState(() => createStore<Answered<Answer>>(() => ({})));
  const last = useStore(answers);

  useLayoutEffect(() => {
    const hasAnswer = answers.getState().copy !== undefined;
    if (!lists || !copy || !ask) return hasAnswer ? answers.setState({}, true) : undefined;
    if (hasAnswer && holds && !lists.isRead(resource)) answers.setState({ isOld: true });
    const release = holds ? lists.hold(resource).release : undefined;
    const stop = watchList(lists, resource, ask, (answer) => {
      const held = answers.getState();
      const isKnown = held.answer === answer || (held.answer && answer && isSame?.(held.answer, answer));
      if (held.copy !== copy || held.isOld || !isKnown) answers.setState({ copy, answer }, true);
    });
    return () => {
      stop();
      release?.();
    };
  }, [lists, resource, copy, ask, holds, isSame, answers]);

  const isAnswered = copy !== undefined && last.copy === copy;
  return {
    answer: isAnswered && ask ? last.answer : undefined,
    opening: isUnknown || (copy !== undefined && ask !== undefined && !isAnswered),
    isOld: last.isOld ?? false,
  };
}

/** The answer to a question of the caller's own, which must not need the list in memory. Keep `ask` the same function. */
export const useOwnAnswer = <Answer>(resource: string, ask: Ask<Answer>) =>
  useAnswer(resource, ask, { holds: false }).answer;

/** The same object for as long as it says the same. */
function useStable<T>(value: T) {
  const text = JSON.stringify([value]);
  const [held, setHeld] = useState({ text, value });
  if (held.text === text) return held.value;
  setHeld({ text, value });
  return value;
}

const isSameRows = <Row>(last: readonly Row[], next: readonly Row[]) => keptIfSame(last, next) === last;

interface QueriedPage<Row> extends Page<Row> {
  query: object;
  isUnready: boolean;
}

const isSamePage = <Row>(last: QueriedPage<Row>, next: QueriedPage<Row>) =>
  last.query === next.query &&
  last.isUnready === next.isUnready &&
  last.total === next.total &&
  isSameRows(last.list, next.list);

/**
 * Every row, in no order. Only for a list that is small by its nature, such as a tree: each change copies the array.
 * @example const { rows } = useAllRows<Department>('departments');
 */
export function useAllRows<Row extends Identified>(resource: string) {
  const ask = useCallback(
    (lists: Lists) => lists.ask(resource, (list: ListInMemory<Row>) => list.all()),
    [resource],
  );
  const { answer, opening } = useAnswer(resource, ask, { holds: true });
  const lists = useDevice((state) => state.lists);
  // A form that opens over a page has the page's rows from its first render.
  const rows = opening ? (lists?.allIfKnown(resource) as readonly Marked<Row>[] | undefined) : answer;
  return { rows, opening: opening && !rows };
}

interface PageOptions<Row> {
  /** Keep it the same function for as long as it means the same: each new one is tried on every row. */
  derive?: Derive<Marked<Row>> | undefined;
  /** Stores the page, for `useShownPage` to give at the next start. */
  remember?: boolean;
}

interface PageAnswer<Row> {
  page: Page<Marked<Row>> | undefined;
  opening: boolean;
  /** `page` is about to be replaced: it is old, of an earlier query, or was filtered before the filter was ready. */
  isPassing: boolean;
  /** `page` is from before the list left memory. It follows no change until the list has been read again. */
  isOld: boolean;
}

/**
 * One page of the matches of a query, in its order, and how many there are. Without a query the list is not read.
 * While a new query is being answered, the last page stays, unless the list must be read first. Keep `listing` the
 * same object between renders.
 * @example const { page } = useListPage('people', { pageNum: 1, pageSize: 50, keywords }, peopleListing);
 */
export function useListPage<Row extends Identified, Query extends ListQuery<Row>>(
  resource: string,
  givenQuery: Query | undefined,
  listing: Listing<Row, Query>,
  { derive, remember = false }: PageOptions<Row> = {},
): PageAnswer<Row> {
  const query = useStable(givenQuery);
  const ask = useMemo((): Ask<QueriedPage<Marked<Row>>> | undefined => {
    if (!query) return undefined;
    return (lists, signal) =>
      lists.ask(
        resource,
        async (list: ListInMemory<Row>, head) => {
          const page = await list.page(query, listing, { derive, signal });
          const store = () =>
            signal.aborted || lists.rememberPage(resource, JSON.stringify(query), page, head);
          if (remember) setTimeout(() => void store(), rememberAfterMs);
          return { ...page, query, isUnready: listing.isUnready?.(query) ?? false };
        },
        signal,
      );
  }, [resource, query, listing, derive, remember]);
  const { answer, opening, isOld } = useAnswer(resource, ask, { holds: true, isSame: isSamePage });
  const isOfLastQuery = answer !== undefined && answer.query !== query;
  if (isOld && isOfLastQuery) return { page: undefined, opening: true, isPassing: false, isOld: false };
  return { page: answer, opening, isPassing: isOld || isOfLastQuery || Boolean(answer?.isUnready), isOld };
}

/** Once the list has answered anyone, no stored pages are given. The last ones must stand in until it answers here too. */
const isNothingNew = (_last: unknown, next: readonly unknown[]) => next.length === 0;

/**
 * The page that was last shown for this query, without unsent changes, to draw while a large list is being read.
 * `seen` is the number of this device's confirmed changes that it holds.
 */
export function useShownPage<Row extends Identified>(resource: string, query: object | undefined) {
  const text = query && JSON.stringify(query);
  const ask = useCallback((lists: Lists) => lists.shownPages(resource), [resource]);
  const { answer } = useAnswer(resource, text ? ask : undefined, { holds: true, isSame: isNothingNew });
  const page = answer?.find((one) => one.query === text);
  return useMemo(() => page && { data: page as ShownPage as ShownPage<Row>, seen: page.seen }, [page]);
}

interface Found<Row> {
  asked: ReadonlySet<string>;
  rows: readonly Row[];
}

const isSameFound = <Row>(last: Found<Row>, next: Found<Row>) =>
  last.asked === next.asked && isSameRows(last.rows, next.rows);

/**
 * Those of these records that the list has, by id. It does not make the tab hold a large list.
 * @example const name = useRowsById<Person>('people', ids).rows?.get(id)?.nickname;
 */
export function useRowsById<Row extends Identified>(resource: string, givenIds: readonly string[]) {
  const ids = useStable(givenIds);
  const ask = useMemo((): Ask<Found<Marked<Row>>> => {
    const asked = new Set(ids);
    return async (lists, signal) => ({
      asked,
      rows: await lists.find<Row>(resource, { ids: asked, signal }),
    });
  }, [resource, ids]);
  const { answer, opening } = useAnswer(resource, ask, { holds: false, isSame: isSameFound });
  // An answer about other ids would make a new one look like a record that has gone.
  const found = ids.every((id) => answer?.asked.has(id)) ? answer?.rows : undefined;
  const rows = useMemo(
    (): ReadonlyMap<string, Marked<Row>> | undefined => found && new Map(found.map((row) => [row.id, row])),
    [found],
  );
  return { rows, opening: opening || (answer !== undefined && !found) };
}

/**
 * How many rows the list has, and how many of them have each value of a field. It holds the list in memory, so it
 * belongs on a page that shows that list.
 * @example const inSales = useCounts<User, 'deptId'>('users', 'deptId').counts?.byValue.get(sales.id);
 */
export function useCounts<Row extends Identified, Field extends keyof Row & string>(
  resource: string,
  field: Field,
) {
  const ask = useCallback(
    (lists: Lists) => lists.ask(resource, (list: ListInMemory<Row>) => list.counts(field)),
    [resource, field],
  );
  const { answer, opening } = useAnswer(resource, ask, { holds: true });
  return { counts: answer as Counts<Row[Field]> | undefined, opening };
}
