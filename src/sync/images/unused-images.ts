import { imageUrl } from '#contract/images';
import { device, snapshots, storedReads } from '@/offline/device';
import { isPartial } from '@/offline/lists/head';
import { type RowIndex, updateIndex } from '@/offline/lists/row-index';
import { isInSnapshot } from '@/offline/outbox/confirmed';
import { forgetImages, storedImages } from './images';
import { imageIndexesSettled, imageIndexRules, wantedImages } from './keep-images';

const imageAddress = new RegExp(`${imageUrl('')}([\\w-]+)`, 'g');
const imagesIn = (text: string) => [...text.matchAll(imageAddress)].map(([, id = '']) => id);

/** Returns the function that forgets the images which no record, answer or unsent change on the device shows. */
export function sweepUnusedImages(signal: AbortSignal) {
  // Such as an avatar that was stored when it was shown. While no new one is in doubt, only new chunks are read.
  let sought = new Set<string>();
  const indexes = new Map<string, RowIndex<readonly string[]>>();
  const soughtIn = (text: string) => imagesIn(text).filter((id) => sought.has(id));
  const rules = imageIndexRules({
    imagesOf: (row) => soughtIn(JSON.stringify(row)),
    mayHaveAny: (text) => soughtIn(text).length > 0,
  });

  async function shownInLists(ids: readonly string[], resources: readonly string[]) {
    if (ids.some((id) => !sought.has(id))) {
      sought = new Set(ids);
      indexes.clear();
    }
    const shown: string[] = [];
    for (const resource of resources) {
      const index = indexes.get(resource) ?? { byRow: new Map<string, readonly string[]>() };
      indexes.set(resource, index);
      await updateIndex(snapshots, resource, index, rules, signal);
      shown.push(...[...index.byRow.values()].flat());
    }
    return new Set(shown);
  }

  return async () => {
    const stored = await storedImages();
    await imageIndexesSettled();
    const wanted = wantedImages();
    const unwanted = stored.filter((id) => !wanted.has(id));
    if (unwanted.length === 0) return;

    const reads = await storedReads.list();
    const state = device.getState();
    const { resources, heads, entries } = state;
    // The rows that are still to come may show any of them.
    if (resources.some((resource) => isPartial(heads[resource]))) return;
    const unread = state.confirmed.filter((change) => !isInSnapshot(change, state));
    const elsewhere = new Set(imagesIn(JSON.stringify([entries, unread, reads])));
    const inDoubt = unwanted.filter((id) => !elsewhere.has(id));
    if (inDoubt.length === 0) return;
    const shown = await shownInLists(inDoubt, resources);
    await forgetImages(inDoubt.filter((id) => !shown.has(id)));
  };
}
