import { iconSides, manifestFile } from '#contract/brand-basics';

// The manifest and the icons change with the organisation's brand, not with the build, so the precache cannot hold them.

const files = [manifestFile, ...Object.keys(iconSides)];
const cacheName = 'brand';
const patienceMs = 5000;

const addressOf = (file: string) => new URL(file, location.href);

export const isBrandFile = (url: string) =>
  files.some((file) => addressOf(file).href === addressOf(url).href.split('?')[0]);

export const storeBrandFiles = async () => (await caches.open(cacheName)).addAll(files);

/** From the server, or else the last copy. A logo that is asked for by its version needs no server if that is the copy's. */
export async function readBrandFile({ url, request }: { url: URL; request: Request }) {
  const cache = await caches.open(cacheName);
  const copy = await cache.match(url.pathname, { ignoreVary: true });
  const version = url.searchParams.get('v');
  if (version && copy?.headers.get('etag')?.includes(version)) return copy;

  const response = await fetch(request, copy && { signal: AbortSignal.timeout(patienceMs) }).catch(() =>
    Response.error(),
  );
  // A captive portal answers everything with its page.
  if (!response.ok || response.headers.get('content-type')?.includes('html')) return copy ?? response;
  await cache.put(url.pathname, response.clone()).catch(() => undefined);
  return response;
}
