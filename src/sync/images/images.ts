import { imageApi, imageIdOf } from '#contract/images';
import { client } from '@/api/client';
import { silenceMs } from '@/api/transport';
import { storedReads } from '@/offline/device';
import { imagesKey } from '@/offline/stored-reads';
import { queryClient } from '../queries';

/** Bytes, because WebKit refuses to store a `Blob` in a private window. Version 2.0.0 stored files. */
type StoredImage = { bytes: ArrayBuffer; type: string } | Blob;

const keyOf = (id: string) => [imagesKey, id];

/** The images that this tab has found in the device's storage, or has handed to it. */
const held = new Set<string>();

export const isImageHeld = (id: string) => held.has(id);

/** Asks the storage which images it has. */
export async function storedImages() {
  const keys = await storedReads.keys();
  // A key that names a part is that of a record's file, which src/sync/files looks after.
  const ids = keys.flatMap(([kind, id, part]) => (kind === imagesKey && !part ? String(id) : []));
  held.clear();
  for (const id of ids) held.add(id);
  return ids;
}

async function read(id: string, signal: AbortSignal): Promise<Blob> {
  const stored = (await storedReads.find<StoredImage>(keyOf(id)))?.data;
  if (!stored) {
    held.delete(id);
    return client.download(imageApi.read, { params: { id } }, { signal, patienceMs: silenceMs });
  }
  held.add(id);
  // Not `'bytes' in stored`: a Blob has a method of that name.
  return 'size' in stored ? stored : new Blob([stored.bytes], { type: stored.type });
}

/** An image, from the device or else from the server. It never changes, so a stored copy is always good. */
export async function holdImage(id: string) {
  const token = await storedReads.token();
  const image = await queryClient.fetchQuery({
    queryKey: keyOf(id),
    queryFn: ({ signal }) => read(id, signal),
    staleTime: 'static',
    gcTime: Infinity,
  });
  if (!held.has(id)) {
    const data: StoredImage = { bytes: await image.arrayBuffer(), type: image.type };
    await storedReads.keep(token, { key: keyOf(id), data, seen: token.seen, at: Date.now() });
    held.add(id);
  }
  return image;
}

const objectUrls = new WeakMap<Blob, string>();

/** An address that an `img` can load. One of our images needs the token, which an `img` would not send. */
export async function viewableUrl(url: string) {
  const id = imageIdOf(url);
  if (!id) return url;
  const image = await holdImage(id);
  const objectUrl = objectUrls.get(image) ?? URL.createObjectURL(image);
  objectUrls.set(image, objectUrl);
  return objectUrl;
}

export function forgetImages(ids: readonly string[]) {
  for (const id of ids) {
    held.delete(id);
    queryClient.removeQueries({ queryKey: keyOf(id) });
  }
  return storedReads.forget(ids.map(keyOf));
}
