import { act, screen, waitFor } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, onTestFinished } from 'vitest';
import { device, snapshots, syncer } from '@/offline/device';
import { createLists } from '@/offline/lists/lists';
import { shownPagesIn } from '@/offline/lists/shown-pages';
import { api, network } from '../msw/network';
import { ourServer } from '../msw/our-server';
import { drawer, retype } from './console';
import { expectPill } from './console-device';

export const expectOutboxEmpty = () => waitFor(() => expect(device.getState().entries).toEqual([]));

/** Waits until the device holds every list. Before that, a page may be showing the server's answer. */
export async function expectListsStored() {
  await screen.findByLabelText(/^Sync: /);
  await waitFor(() => {
    const { resources, heads, behind } = device.getState();
    expect([...behind, ...resources.filter((one) => heads[one]?.state !== 'complete')]).toEqual([]);
  });
}

/** Waits until the device holds every list, then cuts it off. */
export async function goOffline() {
  await expectListsStored();
  network.use(http.all(api('/*'), () => HttpResponse.error()));
  dispatchEvent(new Event('offline'));
  await expectPill(/^Offline/);
}

export function goOnline(server) {
  network.resetHandlers(...ourServer(server));
  dispatchEvent(new Event('online'));
}

/**
 * Empties the tab's memory of lists, as a start does. No chunk, of any list or of `only`, is read until the
 * returned function is called.
 */
export function emptyListMemory(only?: string) {
  let letRead;
  const mayRead = new Promise((resolve) => (letRead = resolve));
  const read = async (resource, work) => {
    if (work !== shownPagesIn && resource === (only ?? resource)) await mayRead;
    return snapshots.read(resource, work);
  };
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const lists = createLists({ snapshots: { ...snapshots, read }, replica: syncer().replica }, closing.signal);
  act(() => void device.setState({ lists }));
  return letRead;
}

/** Presses a button, types in the form that opens, saves it and waits for it to close. */
export async function fillForm(user, button: string, title: string, values: Record<string, string>) {
  await user.click(await screen.findByRole('button', { name: button }));
  const form = await drawer(title);
  const element = screen.getByRole('dialog', { name: title });
  for (const [name, text] of Object.entries(values))
    await retype(user, form.getByRole('textbox', { name }), text);
  await user.click(form.getByRole('button', { name: 'Save' }));
  await waitFor(() => expect(element).not.toBeInTheDocument());
}
