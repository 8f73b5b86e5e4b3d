import { type Change, changedFields, type Fields, sameValue } from './entry';

// A chain is the queued changes to one record, oldest first. Each was made on top of those before it,
// so its base holds values that the server may never have had.

export const sameRecord = (a: Change, b: Change) => a.resource === b.resource && a.recordId === b.recordId;

export const changesNothing = (change: Change) =>
  change.action === 'update' && !change.sets && Object.keys(changedFields(change)).length === 0;

export const pick = (values: Fields, fields: readonly string[]): Fields =>
  Object.fromEntries(fields.map((field) => [field, values[field]]));

/** Sorts a queue into chains, in the order of each one's first change. */
export function chainsOf<C extends Change>(queue: readonly C[]) {
  const chains = new Map<string, [C, ...C[]]>();
  for (const change of queue) {
    const record = `${change.resource} ${change.recordId}`;
    const chain = chains.get(record);
    if (chain) chain.push(change);
    else chains.set(record, [change]);
  }
  return [...chains.values()];
}

/** The changes that follow an edit, as they would have been made had it never been. */
export function without<C extends Change>(edit: Change, later: readonly C[]): C[] {
  const before = edit.body.base ?? {};
  const undone = changedFields(edit);
  let inherited = Object.keys(undone);
  return later.map((change) => {
    const { body, action } = change;
    const seen = inherited.filter(
      (field) => body.base && field in body.base && sameValue(body.base[field], undone[field]),
    );
    const own = changedFields(change);
    // From here on, the field holds this change's value and not the edit's.
    inherited = inherited.filter((field) => !(field in own));
    if (!body.base) return change;
    const untouched = action === 'update' && !change.sets ? seen.filter((field) => !(field in own)) : [];
    return {
      ...change,
      body: { ...body, ...pick(before, untouched), base: { ...body.base, ...pick(before, seen) } },
    };
  });
}

/** One change with the effect of both: the author's latest values, on the base and the type that they started from. */
export function combine<C extends Change>(earlier: Change, later: C): C {
  if (later.action === 'delete') return without(earlier, [later])[0] ?? later;
  const { action, method, path, body } = earlier;
  const context = { ...earlier.context, ...later.context };
  if (!body.base)
    return { ...later, action, method, path, context, body: { ...body, ...changedFields(later) } };
  const first = changedFields(earlier);
  const base = { ...later.body.base, ...pick(body.base, Object.keys(first)) };
  const version = 'typeVersion' in body && pick(body, ['typeVersion']);
  return { ...later, body: { ...later.body, ...version, ...first, ...changedFields(later), base } };
}
