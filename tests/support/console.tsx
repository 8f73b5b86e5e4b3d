import { createHashHistory } from '@tanstack/react-router';
import { render, screen, waitFor, within } from '@testing-library/react';
import { userEvent, type UserEvent as User } from '@testing-library/user-event';
import { expect, onTestFinished } from 'vitest';
import type { Tokens } from '#contract/auth';
import { credentials, reachability } from '@/api/client';
import { App } from '@/app/app';
import { followSignIn } from '@/app/follow-sign-in';
import { createAppRouter } from '@/app/router';
import { openDeviceDatabase } from '@/offline/device-database';
import { useNotes } from '@/ui/toast';
import { network } from '../msw/network';
import { ourServer } from '../msw/our-server';
import { scene } from './server-scene';

// For the life of the process, which several test files may share.
network.listen({ onUnhandledRequest: 'error' });

const database = openDeviceDatabase();

/** The real server behind msw, for the running test. */
export async function backEnd(options?) {
  const stage = await scene(options);
  network.resetHandlers(...ourServer(stage.server));
  return stage;
}

/** The whole console at an address; signed in if it is given tokens. */
export function renderApp(href: string, tokens?: Tokens) {
  if (tokens) credentials.begin(tokens);
  history.replaceState(null, '', `#${href}`);
  const router = createAppRouter(createHashHistory());
  const stopFollowing = followSignIn(router);
  const { unmount } = render(<App router={router} />);

  function close() {
    unmount();
    stopFollowing();
    // A save that is still under way goes on to close its form. A destroyed history throws when it is written to.
    router.history.flush();
    Object.assign(router.history, { push() {}, replace() {} });
    router.history.destroy();
  }

  onTestFinished(async () => {
    close();
    // A save that still waits for its verdict gives up now, and not with a toast in the next test.
    reachability.lost();
    await credentials.end('signed-out');
    // The next test's user would be told of these as someone else's.
    await database.transact(['outbox'], 'readwrite', (store) => void store('outbox').clear());
    reachability.answered();
    useNotes.setState([], true);
    localStorage.clear();
    network.events.removeAllListeners();
  });
  return { router, close, user: userEvent.setup({ pointerEventsCheck: 0, delay: null }) };
}

export const address = () => location.hash.slice(1);

export const heading = (name: string | RegExp) => screen.findByRole('heading', { level: 1, name });

/**
 * Queries inside a drawer or a popover, once it holds the focus. It takes that a frame after opening: sooner than a
 * person can act, but it would pull the focus from under a test's keys.
 */
export async function drawer(name: string | RegExp) {
  const opened = await screen.findByRole('dialog', { name });
  await waitFor(() => expect(opened.contains(document.activeElement)).toBe(true), { interval: 5 });
  return within(opened);
}

/** The first cell of each row of the table in front, besides its checkbox. */
export const rowNames = () =>
  [...screen.getByRole('table').querySelectorAll('tbody [data-lead] > div')].map((cell) => cell.textContent);

/** Opens a menu by its button and picks an item. */
export async function choose(user: User, button: string, item: string | RegExp) {
  await user.click(await screen.findByRole('button', { name: button }));
  await user.click(await within(await screen.findByRole('menu')).findByText(item));
}

/** Presses a button of a question. A dialog of progress may come first, if working out the question is slow. */
export const answer = async (user: User, name: string | RegExp) =>
  user.click(await waitFor(() => within(screen.getByRole('alertdialog')).getByRole('button', { name })));

export async function retype(user: User, field: HTMLElement, text: string) {
  await user.clear(field);
  await user.paste(text);
}

/** Picks an option of a picker. */
export async function pick(user: User, picker: HTMLElement, option: string) {
  await user.click(picker);
  await user.click(await screen.findByRole('option', { name: option }));
}
