import { client } from '@/api/client';
import { storedReads } from '@/offline/device';
import type { Copy } from '@/offline/files/budget';
import { createDownloader } from '@/offline/files/download';
import { copyKey, type FileBytes } from '@/offline/files/file-store';
import type { Part } from '@/offline/files/held-file';
import { imagesKey } from '@/offline/stored-reads';
import { fileStore } from './own-files';

// The device's copies of files that the server has. A file never changes, so a copy is always good.

export const download = createDownloader(client);

/** A file or its thumbnail, if the device has it: still unsent, or as a copy. */
export const bytesOnDevice = async (id: string, part: Part) =>
  (await fileStore.read(id, part).catch(() => undefined)) ??
  (await storedReads.find<FileBytes>(copyKey(id, part)))?.data;

export async function storedCopies() {
  const keys = await storedReads.keys();
  return keys.flatMap(([kind, id, part]) => (kind === imagesKey && part ? ({ id, part } as Copy) : []));
}

export async function storeCopy({ id, part }: Copy, size: number, signal: AbortSignal) {
  const token = await storedReads.token();
  const data = await download(id, part, size, signal);
  await storedReads.keep(token, { key: copyKey(id, part), data, seen: token.seen, at: Date.now() });
}

export const forgetCopies = (copies: readonly Copy[]) =>
  storedReads.forget(copies.map(({ id, part }) => copyKey(id, part)));
