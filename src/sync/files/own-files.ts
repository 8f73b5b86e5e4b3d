import { saveFile } from '@/api/save-file';
import { outbox } from '@/offline/device';
import { fileStoreOf } from '@/offline/files/file-store';
import { adderOf, type HeldFile } from '@/offline/files/held-file';

/** The page's files that the server does not have yet. */
export const fileStore = fileStoreOf(outbox);

/** Under no type of its own, so that a browser never opens it as a page. */
export const saveBytes = (bytes: BlobPart, name: string) =>
  saveFile(new File([bytes], name, { type: 'application/octet-stream' }));

export async function saveHeldFile({ id, name }: HeldFile) {
  const content = await fileStore.read(id, 'content');
  if (content) saveBytes(content.bytes, name);
}

/** Drops a user's unsent files, but for those of a change that is still in the outbox, or of a draft. */
export async function discardFilesOf(owner: string) {
  const { entries, files } = await outbox.list(owner);
  const ids = files.map(({ id }) => id).filter((id) => !adderOf(id, entries));
  await fileStore.update(ids, { record: undefined, accepted: false, refusal: undefined, inForm: false });
  await fileStore.sweep(undefined);
}
