import { screen } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, onTestFinished, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { imageUrl } from '#contract/images';
import { noticeApi } from '#contract/notices';
import { openDeviceDatabase } from '@/offline/device-database';
import { installation } from '@/offline/installation';
import { api, network } from '../msw/network';
import { backEnd } from './console';

/** A server with a reader, Kim, and a console whose own files count as stored. */
export async function office(perms: string[] = []) {
  const stage = await backEnd();
  installation.setState({ shell: 'stored' });
  const kim = await stage.signedIn({ username: 'kim', perms });
  async function publish(title: string, content = `<p>${title}</p>`) {
    const id = await stage.newNotice(title, { content });
    await stage.admin.must(noticeApi.publish, { params: { id } });
    return { id };
  }
  // An upload cannot be made here: the test's `File` is not the one that the server's `FormData` knows.
  async function newImage() {
    const id = crypto.randomUUID();
    const createBy = (await stage.admin.must(accountApi.me)).userId;
    const image = {
      id,
      name: 'a.png',
      type: 'image/png',
      bytes: Buffer.from('pixels'),
      touchedAt: Date.now(),
    };
    await stage.server.db
      .insertInto('images')
      .values({ ...image, createBy })
      .execute();
    return imageUrl(id);
  }
  return { ...stage, kim, publish, newImage };
}

export const pillText = () => document.querySelector('[aria-label^="Sync: "]')?.textContent;

export const expectPill = (text: string | RegExp) =>
  vi.waitFor(
    () => expect(pillText()).toEqual(typeof text === 'string' ? text : expect.stringMatching(text)),
    20_000,
  );

export async function openSyncPanel(user: { click: (element: Element) => Promise<void> }) {
  await user.click(await screen.findByLabelText(/^Sync: /));
  return screen.findByRole('dialog');
}

/** Answers matching reads with `respond`, until the returned function is called. */
export function intercept(path: string, respond: () => Response | undefined | Promise<undefined>) {
  let isOn = true;
  network.use(http.all(api(path), () => (isOn ? respond() : undefined)));
  return () => void (isOn = false);
}

export const refusal = (status: number) => () => HttpResponse.json({ code: 'B0001', msg: 'No' }, { status });

/** Everything that the browser holds for the console, keys and values, as one text. */
export async function everythingStored() {
  const names = ['reads', 'rows', 'keyval', 'confirmed', 'outbox'] as const;
  const stores = await openDeviceDatabase().transact(names, 'readonly', (store) =>
    Promise.all(names.map((name) => store(name).getAll())),
  );
  return JSON.stringify([stores, Object.entries(localStorage), Object.entries(sessionStorage)], (_, value) =>
    value instanceof Map ? [...value] : value,
  );
}

/** Has storage refuse the keys that match, until the returned function is called. */
export function refuseToStore(keys: RegExp, errorName: string) {
  const put = Reflect.get(IDBObjectStore.prototype, 'put');
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (
    this: IDBObjectStore,
    value,
    key,
  ) {
    if (typeof key === 'string' && keys.test(key)) throw new DOMException('Refused', errorName);
    return put.call(this, value, key);
  });
  const mend = () => spy.mockRestore();
  onTestFinished(mend);
  return mend;
}

export function setHidden(hidden: boolean) {
  const spy = vi.spyOn(document, 'hidden', 'get').mockReturnValue(hidden);
  onTestFinished(() => spy.mockRestore());
  document.dispatchEvent(new Event('visibilitychange'));
}
