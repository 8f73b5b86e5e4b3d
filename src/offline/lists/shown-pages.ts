import type { Page } from '#contract/lists';
import type { Changes } from '#contract/sync';
import type { Identified } from '../overlay';
import type { Log } from './log';

// Reading a large list takes a second or more. So the pages last shown are stored beside it, for a start to draw
// meanwhile. They hold the server's rows, without unsent changes.

export interface ShownPage<Row = Identified> extends Page<Row> {
  /** As JSON. */
  query: string;
}

/** More than one, since a start may be at another address than the last, and the header lists notices too. */
const pagesKept = 5;

/** The latest first. */
export const shownPagesIn = async (log: Log) => ((await log.note('shown')) ?? []) as ShownPage[];

export async function addShownPage(log: Log, page: ShownPage) {
  const pages = await shownPagesIn(log);
  if (JSON.stringify(pages[0]) === JSON.stringify(page)) return;
  await log.putNote(
    'shown',
    [page, ...pages.filter(({ query }) => query !== page.query)].slice(0, pagesKept),
  );
}

/** Keeps old values and removed records off the pages. Which rows belong on one is settled once the list is read. */
export async function updateShownPages(log: Log, { rows, removed }: Changes<Identified>) {
  const pages = await shownPagesIn(log);
  if (pages.length === 0) return;
  const [changed, gone] = [new Map(rows.map((row) => [row.id, row])), new Set(removed)];
  const update = ({ list, total, query }: ShownPage): ShownPage => {
    const left = list.filter(({ id }) => !gone.has(id)).map((row) => changed.get(row.id) ?? row);
    return { list: left, total: total - (list.length - left.length), query };
  };
  await log.putNote('shown', pages.map(update));
}
