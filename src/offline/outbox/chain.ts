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

/** What a change does to a field that holds `held` instead of its base. To a list it adds and removes its own items. */
function replayed({ body }: Change, field: string, held: unknown) {
  const lists = [body.base?.[field], body[field], held];
  if (!lists.every((list): list is unknown[] => Array.isArray(list))) return body[field];
  const [from = [], to = [], onto = []] = lists;
  const kept = to.filter((item) => onto.includes(item) || !from.includes(item));
  return [...onto.filter((item) => !from.includes(item) && !to.includes(item)), ...kept];
}

/** The changes that follow an edit, as they would have been made had it never been. */
export function without<C extends Change>(edit: Change, later: readonly C[]): C[] {
  // For each field on which the edit still tells: what the next change found there, and what it would have found.
  const found = new Map(Object.entries(changedFields(edit)));
  const before = { ...edit.body.base };
  return later.map((change) => {
    const { body, action, sets } = change;
    const { base } = body;
    const seen = [...found].flatMap(([field, value]) =>
      base && field in base && sameValue(base[field], value) ? field : [],
    );
    const own = changedFields(change);
    const rebased = { ...body, base: { ...base, ...pick(before, seen) } } as Change['body'];
    for (const field of Object.keys(own)) found.delete(field);
    for (const field of action === 'update' && !sets ? seen : []) {
      before[field] = rebased[field] = field in own ? replayed(change, field, before[field]) : before[field];
      if (!sameValue(before[field], body[field])) found.set(field, body[field]);
    }
    return base ? { ...change, body: rebased } : change;
  });
}

/** One change with the effect of both: the author's latest values, on the base and the type that they started from. */
export function combine<C extends Change>(earlier: Change, later: C): C {
  if (later.action === 'delete') return without(earlier, [later])[0] ?? later;
  const { action, method, path, body } = earlier;
  const context = { ...earlier.context, ...later.context };
  const first = changedFields(earlier);
  const both = { ...first };
  for (const field of Object.keys(changedFields(later))) both[field] = replayed(later, field, first[field]);
  if (!body.base) return { ...later, action, method, path, context, body: { ...body, ...both } };
  const base = { ...later.body.base, ...pick(body.base, Object.keys(first)) };
  const version = 'typeVersion' in body && pick(body, ['typeVersion']);
  return { ...later, body: { ...later.body, ...version, ...both, base } };
}
