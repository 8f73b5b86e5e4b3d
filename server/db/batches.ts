export const batchSize = 500;

/** Both engines cap the parameters of one statement. */
export function* batches<T>(items: readonly T[], size = batchSize): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}
