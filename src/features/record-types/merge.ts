type Parts = Record<string, unknown>;

const isParts = (value: unknown): value is Parts => typeof value === 'object' && value !== null;

const keysOf = (...all: Parts[]) => [...new Set(all.flatMap(Object.keys))];

/** Whatever the order of their keys. One that is undefined counts as absent. */
export const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (isParts(a) && isParts(b) && keysOf(a, b).every((key) => isSame(a[key], b[key])));

/** Fields, sections, states and steps have an id, and options a value. */
const idOf = (part: unknown) => (isParts(part) ? (part.id ?? part.value) : undefined);

const isPartList = (value: unknown): value is Parts[] =>
  Array.isArray(value) && value.every((part) => idOf(part) !== undefined);

function mergeLists(base: Parts[], mine: Parts[], theirs: Parts[]) {
  const [before, myIds, theirIds] = [base.map(idOf), mine.map(idOf), theirs.map(idOf)];
  const haveReordered = !isSame(
    myIds.filter((id) => before.includes(id)),
    before.filter((id) => myIds.includes(id)),
  );
  const [order, others] = haveReordered ? [[...myIds], theirIds] : [[...theirIds], myIds];
  for (const [at, id] of others.entries())
    if (!order.includes(id)) order.splice(order.indexOf(others[at - 1]) + 1, 0, id);
  const find = (parts: Parts[], id: unknown) => parts.find((part) => idOf(part) === id);
  return order.flatMap((id) => merge(find(base, id), find(mine, id), find(theirs, id)) ?? []);
}

/** Two edits of one definition as one. Where both changed the same setting, mine stands. */
export function merge<T>(base: T, mine: T, theirs: T): T {
  if (isSame(mine, base)) return theirs;
  if (isSame(theirs, base)) return mine;
  if (isPartList(mine) && isPartList(theirs))
    return mergeLists(isPartList(base) ? base : [], mine, theirs) as T;
  if (!isParts(mine) || !isParts(theirs) || Array.isArray(mine)) return mine;
  const before: Parts = isParts(base) ? base : {};
  return Object.fromEntries(
    keysOf(mine, theirs).map((key) => [key, merge(before[key], mine[key], theirs[key])]),
  ) as T;
}
