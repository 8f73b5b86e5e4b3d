import { createStore } from 'zustand/vanilla';
import { ApiError } from '@/api/errors';
import { backlog } from '@/offline/backlog';
import { device, type DeviceState, snapshots, syncer } from '@/offline/device';
import { coalesce } from '@/offline/job';
import { type Head, isSamePosition } from '@/offline/lists/head';
import { type IndexRules, readIndex } from '@/offline/lists/row-index';
import type { Fields } from '@/offline/outbox/entry';
import { isRefusal } from '../queries';
import { holdImage, isImageHeld, storedImages } from './images';

/** The ids of the images that are promised for offline use, by what shows them. */
const wanted = createStore<Record<string, readonly string[]>>(() => ({}));

/** Has the device hold these images for `shownIn`, in place of those that it named before. */
export const wantImages = (shownIn: string, ids: readonly string[]) => wanted.setState({ [shownIn]: ids });

export const wantedImages = () => new Set(Object.values(wanted.getState()).flat());

/** The updates of image indexes that are under way. */
const updates = new Set<Promise<unknown>>();

/** Resolves once `wantedImages` follows from the lists as they were at the call. */
export const imageIndexesSettled = () => Promise.all(updates);

interface ImageRules extends Omit<IndexRules<readonly string[]>, 'factsOf'> {
  imagesOf: (row: Fields) => readonly string[];
}

/** The rules of an index that says which rows show which images. */
export const imageIndexRules = ({ imagesOf, ...rules }: ImageRules): IndexRules<readonly string[]> => ({
  ...rules,
  factsOf(row) {
    const images = imagesOf(row);
    return images.length > 0 ? images : undefined;
  },
});

/** Has the device hold the images of a list's rows, until `signal` ends it. `want` is told of them. */
export function keepImagesOf(resource: string, rules: ImageRules, signal: AbortSignal, want = wantImages) {
  let isKnown = false;

  const update = coalesce(async () => {
    const { byRow } = await readIndex(snapshots, resource, 'images', imageIndexRules(rules), signal);
    isKnown = true;
    // The newest first, since those are the likeliest to be opened.
    want(resource, [...byRow.values()].toReversed().flat());
  });

  function follow(head: Head | undefined) {
    if (!head) return want(resource, []);
    const updating = backlog.fetch(`images of ${resource}`, isKnown ? 'outdated' : 'missing', () =>
      update().catch((error: unknown) => {
        if (signal.aborted) return;
        syncer().onUnreadable(resource, error);
        throw error;
      }),
    );
    updates.add(updating);
    void updating.then(() => updates.delete(updating));
  }

  const whole = ({ heads }: DeviceState) =>
    heads[resource]?.state === 'complete' ? heads[resource] : undefined;
  const unsubscribe = device.subscribe((now, before) => {
    if (!signal.aborted && !isSamePosition(whole(now), whole(before))) follow(whole(now));
  });
  signal.addEventListener('abort', () => {
    unsubscribe();
    want(resource, []);
  });
  follow(whole(device.getState()));
}

/**
 * Fetches each wanted image that the device lacks, until `signal` ends it. Returns the function that checks
 * again what the device has.
 */
export function keepImages(signal: AbortSignal) {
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

  return () => storedImages().then(fetchMissing);
}
