import { cleanupOutdatedCaches, type PrecacheEntry, precacheAndRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import type { PushMessage } from '#contract/push';
import { backgroundSyncTag } from '@/offline/background-sync';
import { isBrandFile, readBrandFile, storeBrandFiles } from './brand-files';
import { dictionaryCodeOf, readDictionary } from './dictionary-reads';
import { openItem, receivePush } from './notifications';
import { sendOutbox } from './send-outbox';

declare const self: ServiceWorkerGlobalScope & { __WB_MANIFEST: PrecacheEntry[] };

const ofTheBuild = self.__WB_MANIFEST.filter(
  (entry) => !isBrandFile(typeof entry === 'string' ? entry : entry.url),
);
// With hash history there is only one page, whatever query a link has gained on its way.
precacheAndRoute(ofTheBuild, { directoryIndex: 'installed.html', ignoreURLParametersMatching: [/.*/] });
cleanupOutdatedCaches();

self.addEventListener('install', (event) => event.waitUntil(storeBrandFiles()));
registerRoute(({ url }) => isBrandFile(url.href), readBrandFile);
registerRoute(({ url, sameOrigin }) => sameOrigin && dictionaryCodeOf(url) !== undefined, readDictionary);

self.addEventListener('sync', (event) => {
  const sync = event as ExtendableEvent & { tag: string };
  if (sync.tag === backgroundSyncTag) sync.waitUntil(sendOutbox());
});

self.addEventListener('push', (event) => event.waitUntil(receivePush(event.data?.json() as PushMessage)));
self.addEventListener('notificationclick', (event) => event.waitUntil(openItem(event.notification)));

// A new build waits until a user accepts it. The first one has nothing to wait for.
self.addEventListener('message', ({ data }) => {
  if ((data as { type?: string } | null)?.type === 'SKIP_WAITING') void self.skipWaiting();
});
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
