import { fold } from '#contract/fold';
import { syncer } from '@/offline/device';
import { type Fields, sameValue } from '@/offline/outbox/entry';
import type { Identified } from '@/offline/overlay';
import type { Collection, Draft } from '../collection';

/**
 * The unique field whose value another record on this device already has. Offline, saying so while the form
 * is open beats a refusal hours later. Online the server says it, from newer data.
 */
export async function takenField<Form extends Fields>(
  collection: Collection<Form>,
  { id, values, base, context }: Draft<Form>,
) {
  const { resource, unique, alsoUnique = [], params } = collection;
  const { isUnder = (row: Fields) => sameValue(params?.(row), params?.(context)) } = collection;
  for (const field of [unique ?? [], alsoUnique].flat()) {
    if (!values[field] || values[field] === base?.[field]) continue;
    const wanted = fold(String(values[field]));
    const others = await syncer().lists.find<Identified & Fields>(resource, {
      limit: 1,
      test: (row) =>
        row.id !== id &&
        row.pending?.action !== 'delete' &&
        !row.pending?.parked &&
        fold(String(row[field])) === wanted &&
        isUnder(row, context),
    });
    if (others.length > 0) return field;
  }
  return undefined;
}
