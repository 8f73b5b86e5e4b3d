import { expect, type Page } from '@playwright/test';

/** The keys that the device holds in each of these stores. The page must have signed in. */
const keysIn = (page: Page, stores: string[]) =>
  page.evaluate(async (names) => {
    const settled = <T>(request: IDBRequest<T>) =>
      new Promise<T>((done) => request.addEventListener('success', () => done(request.result)));
    const database = await settled(indexedDB.open('outpost'));
    const transaction = database.transaction(names);
    const keys = await Promise.all(names.map((name) => settled(transaction.objectStore(name).getAllKeys())));
    database.close();
    return keys;
  }, stores);

/** How many records the device has in each of these stores. */
export const heldIn = async (page: Page, stores: string[]) =>
  (await keysIn(page, stores)).map((keys) => keys.length);

/**
 * Waits until the device holds an image. Its request cannot tell: Chromium now and then reports a
 * download as aborted though its stream was read to the end.
 */
export const expectImageStored = (page: Page) =>
  expect
    .poll(async () => (await keysIn(page, ['reads'])).flat())
    .toContainEqual(expect.stringMatching(/^\["images",/));
