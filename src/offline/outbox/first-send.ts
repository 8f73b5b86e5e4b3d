import type { Entry } from './entry';

/** Release 2.0.0 queued a dictionary item under its dictionary's code, which may since have changed hands. */
function pathByParentId({ resource, path, context: { dictId } }: Entry) {
  if (resource !== 'dictionary-items' || typeof dictId !== 'string') return path;
  return path.replace(/^\/dicts\/[^/]+/, `/dicts/${encodeURIComponent(dictId)}`);
}

/**
 * An entry's request as it goes out. From then on it must stay the same, byte for byte, to match its receipt.
 *
 * An edit asks to be told when a colleague has already set a field to the same value. Were that a plain
 * success, the author's next edit would be based on it, and would overwrite the colleague's value unseen.
 */
export const finalRequest = (entry: Entry) => ({
  path: pathByParentId(entry),
  body: entry.action === 'update' && !entry.sets ? { ...entry.body, exactBase: true } : entry.body,
});
