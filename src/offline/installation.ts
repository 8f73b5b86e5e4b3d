import type { Workbox } from 'workbox-window';
import { createStore } from 'zustand/vanilla';
import { backgroundSyncTag, type SyncManager } from './background-sync';

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

export interface Installation {
  /**
   * `stored`: the worker holds the whole console, so it starts offline. `loaded`: there can be no worker,
   * and this tab has every view in memory instead.
   */
  shell: 'preparing' | 'stored' | 'loaded';
  /** `waiting`: a new build is ready. `active`: it has taken over, and this tab still runs the old one. */
  update: 'none' | 'waiting' | 'active';
  installPrompt: InstallPrompt | null;
}

export const installation = createStore<Installation>(() => ({
  shell: 'preparing',
  update: 'none',
  installPrompt: null,
}));

const updateCheckMs = 3_600_000;

let workbox: Workbox | undefined;
let registration: (ServiceWorkerRegistration & { sync?: SyncManager }) | undefined;

async function register() {
  const { Workbox } = await import('workbox-window');
  // Whether a new controller is an update. The event's `isUpdate` stays false in the tab that installed first.
  let installed = Boolean((await navigator.serviceWorker.getRegistration())?.active);
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (installed) installation.setState({ update: 'active' });
    installed = true;
  });
  void navigator.serviceWorker.ready.then(() => installation.setState({ shell: 'stored' }));

  workbox = new Workbox('./sw.js');
  registration = await workbox.register({ immediate: true });
  if (!registration) throw new Error('The browser allows no service worker');

  // Workbox stops reporting after the first update that another tab or a later check finds.
  const noticeWaiting = () => {
    if (registration?.waiting && registration.active) installation.setState({ update: 'waiting' });
  };
  const watchInstalling = () => registration?.installing?.addEventListener('statechange', noticeWaiting);
  registration.addEventListener('updatefound', watchInstalling);
  watchInstalling();
  noticeWaiting();
}

let preloadViews: (() => Promise<unknown>) | undefined;

async function prepare() {
  try {
    await register();
  } catch {
    await preloadViews?.();
    installation.setState({ shell: 'loaded' });
  }
}

/** Looks for a new build. It also takes up a first download that a lost connection cut short. */
export function checkForUpdate() {
  if (!preloadViews) return;
  const begun = registration?.active ?? registration?.installing;
  (begun ? workbox?.update() : prepare())?.catch(() => undefined);
}

/** Call once the first screen is usable. */
export function prepareOfflineStart(loadEveryView: () => Promise<unknown>) {
  preloadViews = loadEveryView;
  checkForUpdate();
  setInterval(checkForUpdate, updateCheckMs);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) checkForUpdate();
  });
}

export const activateUpdate = () => workbox?.messageSkipWaiting();

/** The browser offers installation once, early in a page's life. */
export function catchInstallPrompt() {
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    installation.setState({ installPrompt: event as InstallPrompt });
  });
  addEventListener('appinstalled', () => installation.setState({ installPrompt: null }));
}

export async function install() {
  const { installPrompt } = installation.getState();
  installation.setState({ installPrompt: null });
  await installPrompt?.prompt();
}

/** Lets the worker send the outbox after every page has closed. Where browsers refuse, pages alone send it. */
export function requestBackgroundSync() {
  const sync = registration?.sync;
  sync
    ?.getTags()
    .then((tags) => (tags.includes(backgroundSyncTag) ? undefined : sync.register(backgroundSyncTag)))
    .catch(() => undefined);
}
