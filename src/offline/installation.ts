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
  /** The user has answered "later" to this update. */
  isPutOff: boolean;
  installPrompt: InstallPrompt | null;
}

export const installation = createStore<Installation>(() => ({
  shell: 'preparing',
  update: 'none',
  isPutOff: false,
  installPrompt: null,
}));

const updateCheckMs = 3_600_000;

let retryMs = 2000;
let retryTimer: ReturnType<typeof setTimeout> | undefined;
let preloadViews: (() => Promise<unknown>) | undefined;
let workbox: Workbox | undefined;
let registration: (ServiceWorkerRegistration & { sync?: SyncManager }) | undefined;

/** One lost file fails the whole download, even on a link that never looked down. */
function retryFirstDownload() {
  if (installation.getState().shell !== 'preparing') return;
  clearTimeout(retryTimer);
  retryTimer = setTimeout(checkForUpdate, retryMs);
  retryMs = Math.min(retryMs * 2, updateCheckMs);
}

function noticeWaiting() {
  if (!registration?.waiting || !registration.active) return;
  installation.setState({ update: 'waiting', isPutOff: false });
  // A tab with an unsaved form outlives its build, whose scripts go when the new one takes over.
  preloadViews?.().catch(() => undefined);
}

function watchInstalling() {
  const worker = registration?.installing;
  worker?.addEventListener('statechange', () => {
    noticeWaiting();
    if (worker.state === 'redundant') retryFirstDownload();
  });
}

async function register() {
  const { Workbox } = await import('workbox-window');
  // Whether a new controller is an update. The event's `isUpdate` stays false in the tab that installed first.
  let installed = Boolean((await navigator.serviceWorker.getRegistration())?.active);
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (installed) installation.setState({ update: 'active', isPutOff: false });
    installed = true;
  });
  void navigator.serviceWorker.ready.then(() => installation.setState({ shell: 'stored' }));

  workbox = new Workbox('./sw.js');
  registration = await workbox.register({ immediate: true });
  if (!registration) throw new Error('The browser allows no service worker');

  // Workbox stops reporting after the first update that another tab or a later check finds.
  registration.addEventListener('updatefound', watchInstalling);
  watchInstalling();
  noticeWaiting();
}

async function prepare() {
  try {
    await register();
  } catch (error) {
    // A script that did not arrive is the network's fault, and no reason to do without a worker.
    if ('serviceWorker' in navigator && error instanceof TypeError) throw error;
    await preloadViews?.();
    installation.setState({ shell: 'loaded' });
  }
}

/** Looks for a new build. It also takes up a first download that a lost connection cut short. */
export function checkForUpdate() {
  if (!preloadViews) return;
  const begun = registration?.active ?? registration?.installing;
  (begun ? workbox?.update() : prepare())?.catch(retryFirstDownload);
}

/** Call once the first screen is usable. */
export function prepareOfflineStart(loadEveryView: () => Promise<unknown>) {
  // A shared device's lock screen has begun already.
  if (preloadViews) return;
  preloadViews = loadEveryView;
  checkForUpdate();
  setInterval(checkForUpdate, updateCheckMs);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) checkForUpdate();
  });
}

export const putOffUpdate = () => installation.setState({ isPutOff: true });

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
