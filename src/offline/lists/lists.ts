import { limits } from '#contract/limits';
import type { Page } from '#contract/lists';
import { changesAfter, type Identified, type Marked, overlay, touchedBy } from '../overlay';
import type { Position } from './head';
import { type ListWiring, type OpenList, openList, type Question } from './open-list';
import { type Search, searchLog } from './read-log';
import { addShownPage } from './shown-pages';

/** A list stays in memory for this long after its last use, for someone who goes to and fro between two pages. */
const lingerMs = 10_000;

/** A list of one chunk is read as quickly as anything that is stored about it. */
const isSmall = ({ total }: { total: number }) => total <= limits.syncRows;

interface Held {
  list: OpenList<Identified>;
  users: number;
  timer?: ReturnType<typeof setTimeout>;
}

export type Lists = ReturnType<typeof createLists>;

/** Answers a tab's questions about its lists, and holds in memory only those that are in use, until `signal` ends it. */
export function createLists(wiring: ListWiring, signal: AbortSignal) {
  const { snapshots, replica } = wiring;
  const held = new Map<string, Held>();
  const headOf = (resource: string) => replica.store.getState().heads[resource];

  function letGo(resource: string) {
    clearTimeout(held.get(resource)?.timer);
    held.get(resource)?.list.close();
    held.delete(resource);
  }
  signal.addEventListener('abort', () => [...held.keys()].forEach(letGo));
  // Rows that have left the device must leave memory too.
  replica.store.subscribe(({ heads }) => {
    for (const resource of held.keys()) if (heads[resource]?.state !== 'complete') letGo(resource);
  });

  /** Keeps a list in memory until `release` is called. */
  function hold<Row extends Identified>(resource: string) {
    const one = held.get(resource) ?? { list: openList(resource, wiring), users: 0 };
    held.set(resource, one);
    clearTimeout(one.timer);
    one.users++;
    function release() {
      if (--one.users === 0 && held.get(resource) === one)
        one.timer = setTimeout(() => letGo(resource), lingerMs);
    }
    return { list: one.list as unknown as OpenList<Row>, release };
  }

  function ask<Row extends Identified, Answer>(
    resource: string,
    question: Question<Row, Answer>,
    until?: AbortSignal,
  ) {
    const { list, release } = hold<Row>(resource);
    return list.ask(question, until).finally(release);
  }

  /** Reads a chunk at a time, and keeps only what it finds. */
  async function findInStorage<Row extends Identified>(resource: string, search: Search<Marked<Row>>) {
    const { ids, test = () => true, limit = Infinity } = search;
    const changes = changesAfter(headOf(resource)?.seen ?? 0, resource, replica.store.getState());
    const touched = new Set([...touchedBy(changes)].filter((id) => !ids || ids.has(id)));
    const beneath = await searchLog<Row>(snapshots, resource, { ids: touched, signal: search.signal });
    const changed = overlay(beneath, changes).filter((row) => touched.has(row.id) && test(row));
    const others = await searchLog<Marked<Row>>(snapshots, resource, {
      ...search,
      test: (row) => !touched.has(row.id) && test(row),
      limit: Math.max(0, limit - changed.length),
    });
    return [...others, ...changed].slice(0, limit);
  }

  return {
    hold,
    ask,
    subscribe: replica.store.subscribe,

    /** The pages last shown, for a list that is held and still being read. */
    shownPages: async (resource: string) => held.get(resource)?.list.shownPages(),

    /** Whether the tab has a list's rows in memory, so that a question need not wait for them. */
    isRead: (resource: string) => held.get(resource)?.list.isRead() ?? false,

    /** Reads what a page draws first: a small list, or the pages last shown of a large one. */
    async prepare(resource: string) {
      const head = headOf(resource);
      if (head?.state !== 'complete') return;
      const { list, release } = hold(resource);
      await (isSmall(head) ? list.ask(() => undefined) : list.shownPages()).finally(release);
    },

    /** Resolves once every question that has been asked so far has its answer. */
    answered: () => Promise.all([...held.values()].map(({ list }) => list.answered())),

    /** The resources whose rows are in memory. */
    inMemory: () => [...held.keys()],

    /** Every row, if the tab happens to have them as an array already. */
    allIfKnown: (resource: string) => held.get(resource)?.list.allIfKnown(),

    /**
     * The rows that a search asks for, with unsent changes laid over them, among those that the device has so far.
     * It never brings a large list into memory, and never rejects for a fault of storage.
     * @example const [kim] = await lists.find<User>('users', { test: (user) => user.username === 'kim', limit: 1 });
     */
    async find<Row extends Identified>(
      resource: string,
      search: Search<Marked<Row>>,
    ): Promise<Marked<Row>[]> {
      if (search.ids?.size === 0) return [];
      const head = headOf(resource);
      if (head?.state === 'complete' && (held.has(resource) || (isSmall(head) && !head.isOldFormat)))
        return (await ask<Row, Marked<Row>[]>(resource, (list) => list.find(search), search.signal)) ?? [];
      return findInStorage(resource, search).catch((error: unknown) => {
        search.signal?.throwIfAborted();
        wiring.onUnreadable?.(resource, error);
        return [];
      });
    },

    /** Stores a page that is on screen, for the next start to draw before it has read the list. */
    async rememberPage(
      resource: string,
      query: string,
      page: Page<Marked<Identified>>,
      at: Position & { total: number },
    ) {
      if (isSmall(at)) return;
      const list = page.list.flatMap((row) => ('saved' in row ? (row.saved ?? []) : row));
      const total = page.total - (page.list.length - list.length);
      // Without it, a start only takes longer.
      await snapshots
        .writeAt(resource, at, (log) => addShownPage(log, { list, total, query }))
        .catch(() => undefined);
    },
  };
}
