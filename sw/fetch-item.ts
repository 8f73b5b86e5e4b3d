import type { Me } from '#contract/account';
import { imageApi } from '#contract/images';
import type { MyNotice } from '#contract/notices';
import type { PushMessage } from '#contract/push';
import { isTypeResource, keyOfResource } from '#contract/records/names';
import { imageIdsIn } from '#contract/rich-text';
import { announceWrite } from '@/offline/announce-writes';
import { filesOf, planCopies } from '@/offline/files/budget';
import { createDownloader } from '@/offline/files/download';
import { copyKey, type FileBytes } from '@/offline/files/file-store';
import { createPull } from '@/offline/lists/pull';
import { createSnapshotStore } from '@/offline/lists/snapshot-store';
import type { Fields } from '@/offline/outbox/entry';
import { imagesKey } from '@/offline/stored-reads';
import { client, lock } from './client';
import { database, storedReads } from './device';

type Item = NonNullable<PushMessage['own']>;

/** A browser ends a worker that takes much longer over a push. */
const patienceMs = 80_000;

const snapshots = createSnapshotStore(database, announceWrite);
const download = createDownloader(client);

/** Rows of a newer version of their type cannot be shown by the one that the device has, and only a page stores types. */
async function requireType(resource: string, version: number) {
  const account = await storedReads.find<{ me: Me }>(['account']);
  const held = isTypeResource(resource) && account?.data.me.recordTypes?.[keyOfResource(resource)];
  if (!held || held < version) throw new Error('The device lacks this version of the record type');
}

async function keepFile(key: string[], fetchFile: () => Promise<FileBytes>) {
  const token = await storedReads.token();
  if (await storedReads.find(key)) return;
  await storedReads.keep(token, { key, data: await fetchFile(), seen: token.seen, at: Date.now() });
}

async function keepNoticeImages({ id }: Item, signal: AbortSignal) {
  const { data } = await client.send(
    { method: 'GET', path: `/notices/my-page?withContent=1&id=${id}` },
    { signal },
  );
  for (const imageId of imageIdsIn((data as { list: MyNotice[] }).list[0]?.content ?? '')) {
    await keepFile([imagesKey, imageId], async () => {
      const image = await client.download(imageApi.read, { params: { id: imageId } }, { signal });
      return { bytes: await image.arrayBuffer(), type: image.type };
    });
  }
}

async function keepRecordFiles(typeKey: string, { id, userId }: Item, signal: AbortSignal) {
  const { data } = await client.send({ method: 'GET', path: `/records/${typeKey}/${id}` }, { signal });
  for (const copy of planCopies(filesOf(data as Fields, userId)).wanted)
    await keepFile(copyKey(copy.id, copy.part), () => download(copy.id, copy.part, copy.size, signal));
}

/** Brings the list that holds a notice or a record up to date, and stores that item's images and files. */
export async function fetchItem(item: Item) {
  const signal = AbortSignal.timeout(patienceMs);
  await createPull(snapshots, client, lock, signal, requireType)(item.resource, Date.now());
  if (isTypeResource(item.resource)) await keepRecordFiles(keyOfResource(item.resource), item, signal);
  else await keepNoticeImages(item, signal);
}
