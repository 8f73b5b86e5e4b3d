import type { Entry } from '../outbox/entry';
import { type Identified, type Marked, overlay, touchedBy } from '../overlay';
import { type Listing, type ListQuery, orderFor } from '../select';
import type { Content } from './chunk';
import { createKeptOrder, type Derive, type KeptOrder, type OrderRules } from './kept-order';
import type { Search } from './read-log';
import { eachInSlices } from './slices';

/** Each order costs memory, and work at every change. The one that was used longest ago goes. */
const ordersKept = 3;

export interface Counts<Value = unknown> {
  total: number;
  byValue: ReadonlyMap<Value, number>;
}

export type ListInMemory<Row extends Identified> = ReturnType<typeof createListInMemory<Row>>;

/**
 * The rows of one list as the screen shows them, with the orders and counts that have been asked for. Its methods
 * work in slices, and the caller must let one finish before it starts the next. `closed` ends its background work.
 */
export function createListInMemory<Stored extends Identified>(closed: AbortSignal) {
  type Row = Marked<Stored>;
  const shown = new Map<string, Row>();
  /** For each record that has changes over it, the server's row, if it has one. */
  const beneath = new Map<string, Row | undefined>();
  const orders = new Map<string, KeptOrder<Row>>();
  const tallies = new Map<keyof Row, { byValue: Map<unknown, number>; counts?: Counts | undefined }>();
  let everyRow: readonly Row[] | undefined;

  function tally(byValue: Map<unknown, number>, value: unknown, step: number) {
    const count = (byValue.get(value) ?? 0) + step;
    if (count === 0) byValue.delete(value);
    else byValue.set(value, count);
  }

  /** Every change to a row comes through here. */
  function show(id: string, row: Row | undefined) {
    const old = shown.get(id);
    if (row === old) return;
    if (row) shown.set(id, row);
    else shown.delete(id);
    everyRow = undefined;
    for (const order of orders.values()) order.set(id, row);
    for (const [field, counted] of tallies) {
      if (old && row && old[field] === row[field]) continue;
      if (old) tally(counted.byValue, old[field], -1);
      if (row) tally(counted.byValue, row[field], 1);
      counted.counts = undefined;
    }
  }

  const store = (id: string, row?: Row) => (beneath.has(id) ? void beneath.set(id, row) : show(id, row));

  return {
    /** Takes in what the server said. Call `layOver` afterwards. */
    async apply({ rows, removed }: Content) {
      for (const id of removed) store(id);
      await eachInSlices(rows as Row[], (row) => store(row.id, row));
    },

    /** Shows these changes, in place of those given before. It costs what they touch, not what the list holds. */
    async layOver(changes: readonly Entry[]) {
      const touched = touchedBy(changes);
      for (const id of touched) if (!beneath.has(id)) beneath.set(id, shown.get(id));
      const stored = [...beneath.values()].filter((row) => row !== undefined);
      const laid = new Map(overlay(stored, changes).map((row) => [row.id, row]));
      await eachInSlices(beneath.keys(), (id) => {
        show(id, laid.get(id));
        if (!touched.has(id)) beneath.delete(id);
      });
    },

    /** The same array until a row changes. */
    all: () => (everyRow ??= [...shown.values()]),

    /** What `all` last gave, if that still holds. */
    allIfKnown: () => everyRow,

    async page<Query extends ListQuery<Stored>>(
      query: Query,
      listing: Listing<Stored, Query>,
      { derive, signal }: { derive?: Derive<Row> | undefined; signal?: AbortSignal } = {},
    ) {
      const wanted = orderFor(query, listing);
      const rules = { searched: listing.searched, sortKey: listing.sortKey, derive } as OrderRules<Row>;
      const name = JSON.stringify([wanted.field, wanted.direction, wanted.thenBy, Boolean(derive)]);
      const known = orders.get(name);
      const order = known ?? createKeptOrder<Row>(wanted, rules);
      await (known
        ? order.adopt(rules)
        : eachInSlices(shown, ([id, row]) => order.set(id, row), { signal: closed }));
      orders.delete(name);
      orders.set(name, order);
      for (const unused of [...orders.keys()].slice(0, -ordersKept)) orders.delete(unused);

      const page = await order.page(query, listing, signal);
      // After the page has been drawn.
      setTimeout(() => void order.prepareSearch(closed).catch(() => undefined));
      return page;
    },

    /** The same object until a count changes. */
    async counts(field: keyof Row) {
      const known = tallies.get(field);
      const counted = known ?? { byValue: new Map<unknown, number>() };
      if (!known)
        await eachInSlices(shown.values(), (row) => tally(counted.byValue, row[field], 1), {
          signal: closed,
        });
      tallies.set(field, counted);
      return (counted.counts ??= { total: shown.size, byValue: new Map(counted.byValue) });
    },

    async find({ ids, test = () => true, limit = Infinity, signal }: Search<Row>) {
      const found: Row[] = [];
      const rows = ids ? [...ids].flatMap((id) => shown.get(id) ?? []) : shown.values();
      await eachInSlices(rows, (row) => found.length < limit && test(row) && found.push(row), {
        signal,
      });
      return found;
    },
  };
}
