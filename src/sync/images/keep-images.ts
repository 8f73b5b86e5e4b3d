import { createStore } from 'zustand/vanilla';
import { ApiError } from '@/api/errors';
import { backlog } from '@/offline/backlog';
import { device } from '@/offline/device';
import type { Fields } from '@/offline/entry';
import { coalesce } from '@/offline/job';
import { isRefusal } from '../queries';
import type { Source } from '../source';
import { holdImage, isImageHeld, storedImages } from './images';

/** The ids of the images that are promised for offline use, by what shows them. */
const wanted = createStore<Record<string, readonly string[]>>(() => ({}));

/** Has the device hold these images for `shownIn`, in place of those that it named before. */
export const wantImages = (shownIn: string, ids: readonly string[]) => wanted.setState({ [shownIn]: ids });

export const wantedImages = () => new Set(Object.values(wanted.getState()).flat());

/** Calls `onRows` whenever the device's copy of a collection changes, until `signal` ends it. */
export function followRows(resource: string, onRows: (rows: readonly object[]) => void, signal: AbortSignal) {
  const unsubscribe = device.subscribe((now, before) => {
    const rows = now.snapshots[resource]?.rows;
    if (rows && rows !== before.snapshots[resource]?.rows) onRows(rows);
  });
  signal.addEventListener('abort', unsubscribe);
}

/**
 * Fetches each wanted image that the device lacks, until `signal` ends it. Returns the function that checks
 * again what the device has.
 */
export function keepImages(sources: readonly Source[], signal: AbortSignal) {
  /** The server no longer has these, or will not show them. Nothing is gained by waiting for them. */
  const refused = new Set<string>();
  const missing = () => [...wantedImages()].filter((id) => !isImageHeld(id) && !refused.has(id));

  // One at a time, so that they leave room on a slow link.
  const fetchEach = coalesce(async () => {
    await storedImages();
    let fault: ApiError | undefined;
    for (const id of missing()) {
      if (signal.aborted) return;
      try {
        await holdImage(id);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // One image that the server fails on must not hold up the others.
        if (isRefusal(error)) refused.add(id);
        else fault = error;
      }
    }
    if (fault) throw fault;
  });

  function fetchMissing() {
    if (!signal.aborted && missing().length > 0) void backlog.fetch('images', 'missing', fetchEach);
  }

  const unsubscribe = wanted.subscribe(fetchMissing);
  signal.addEventListener('abort', () => {
    unsubscribe();
    wanted.setState({}, true);
  });
  for (const source of sources.filter((one) => 'imagesOf' in one)) {
    const newestFirst = (rows: readonly object[]) =>
      rows.toReversed().flatMap((row) => source.imagesOf?.(row as Fields) ?? []);
    followRows(source.resource, (rows) => wantImages(source.resource, newestFirst(rows)), signal);
  }

  return () => storedImages().then(fetchMissing);
}
