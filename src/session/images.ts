import { imageApi, imageIdOf } from '#contract/images';
import { client } from '@/api/client';
import { silenceMs } from '@/api/transport';
import { storedReads } from '@/offline/device';
import { queryClient, storedQuery } from './queries';

/** An image never changes, so the stored copy is always good. */
const imageQuery = (id: string) => ({
  ...storedQuery(['images', id], (signal) =>
    client.download(imageApi.read, { params: { id } }, { signal, patienceMs: silenceMs }),
  ),
  staleTime: 'static' as const,
});

const objectUrls = new WeakMap<Blob, string>();

/** An address that an `img` can load. One of our images needs the token, which an `img` would not send. */
export async function viewableUrl(url: string) {
  const id = imageIdOf(url);
  if (!id) return url;
  const { data: image } = await queryClient.fetchQuery(imageQuery(id));
  const objectUrl = objectUrls.get(image) ?? URL.createObjectURL(image);
  objectUrls.set(image, objectUrl);
  return objectUrl;
}

/** Fetches the images that the device lacks, one at a time, so that they leave room on a slow link. */
export async function keepImages(ids: readonly string[], signal: AbortSignal) {
  for (const id of ids) if (!signal.aborted) await queryClient.prefetchQuery(imageQuery(id));
}

export function forgetImages(ids: readonly string[]) {
  const keys = ids.map((id) => imageQuery(id).queryKey);
  for (const queryKey of keys) queryClient.removeQueries({ queryKey });
  return storedReads.forget(keys);
}
