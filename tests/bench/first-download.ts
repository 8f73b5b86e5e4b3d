// The first download of a list, and what it costs to store.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { submitSignIn } from '../e2e/support/screen';
import { userRow } from './browser';
import { longestTask } from './tasks';

/** Has the page add up, in `storingMs`, how long its transactions that may write chunks take to commit. */
const timeTransactions = (page: Page) =>
  page.evaluate(() => {
    globalThis.storingMs = 0;
    IDBDatabase.prototype.transaction = new Proxy(Reflect.get(IDBDatabase.prototype, 'transaction'), {
      apply(begin, database, options) {
        const [started, transaction] = [performance.now(), Reflect.apply(begin, database, options)];
        if (transaction.mode === 'readwrite' && transaction.objectStoreNames.contains('rows'))
          transaction.addEventListener('complete', () => (storingMs += performance.now() - started));
        return transaction;
      },
    });
  });

/**
 * The time of the whole download, and the console's share of it: from the last byte of each reply to the next request,
 * in which it parses, encodes and stores the rows.
 */
const downloadTimes = (page: Page, resource: string) =>
  page.evaluate((path) => {
    const pages = performance.getEntriesByType('resource').filter(({ name }) => name.includes(path));
    const gaps = pages.slice(1).map(({ startTime }, at) => startTime - pages[at].responseEnd);
    return {
      whole: pages.at(-1).responseEnd - performance.getEntriesByName('watch')[0].startTime,
      inConsole: gaps.reduce((sum, gap) => sum + gap, 0),
    };
  }, `/sync/${resource}`);

/** Writes the chunks that the console has stored to a database of their own, each in a transaction, as they came. */
const writeBare = (page: Page, resource: string) =>
  page.evaluate(async (list) => {
    const event = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve));
    const result = (request) => event(request, 'success').then(() => request.result);
    const stored = await result(indexedDB.open('outpost'));
    const everyPart = IDBKeyRange.bound([list], [list, []]);
    const parts = await result(stored.transaction('rows').objectStore('rows').getAll(everyPart));
    stored.close();
    const texts = new Map(parts.map(({ id, text }) => [id, text]));
    const chunks = [];
    for (let number = 1; texts.has(`content ${number}`); number++)
      chunks.push({ ids: texts.get(`ids ${number}`), content: texts.get(`content ${number}`) });

    const opening = indexedDB.open('bare');
    opening.addEventListener('upgradeneeded', () => opening.result.createObjectStore('chunks'));
    const bare = await result(opening);
    const started = performance.now();
    for (const [number, chunk] of chunks.entries()) {
      const transaction = bare.transaction('chunks', 'readwrite');
      transaction.objectStore('chunks').put(chunk, number);
      await event(transaction, 'complete');
    }
    const ms = performance.now() - started;
    bare.close();
    await result(indexedDB.deleteDatabase('bare'));
    // A row comes twice if it changes meanwhile, as that of a user who has just signed in does.
    return { ms, rows: new Set(chunks.flatMap(({ ids }) => JSON.parse(ids).held)).size };
  }, `list:${resource}`);

/** Signs in on the list. The download is held back until the page is at rest, to be watched by itself. */
export async function firstDownload(page: Page, { server, link, address, size }, { resource }) {
  const firstRequest = link.catchNext(new RegExp(`/sync/${resource}`));
  await page.goto(address);
  await submitSignIn(page, server.account);
  await page.locator(userRow).first().waitFor();
  await page.evaluate(
    'navigator.serviceWorker.ready.then(() => performance.setResourceTimingBufferSize(2000))',
  );
  await setTimeout(3000);

  await timeTransactions(page);
  const task = await longestTask(page, async () => {
    await page.evaluate(() => void performance.mark('watch'));
    await (await firstRequest).pass();
    // Playwright's own search for an element would be among the tasks.
    await page.evaluate(() => polled('[aria-label="Sync: Synced"]'));
  });
  const storing = await page.evaluate<number>('storingMs');
  // The list is then read, which would slow the bare write down.
  await setTimeout(4000);
  const bare = await writeBare(page, resource);
  assert.equal(bare.rows, size, 'The bare write has every row');
  return { ...task, ...(await downloadTimes(page, resource)), storing, bare: bare.ms };
}
