import { ApiError } from '@/api/errors';
import { backlog } from '@/offline/backlog';
import { device } from '@/offline/device';
import { type Copy, filesOf, forgetOldest, type Plan, planCopies } from '@/offline/files/budget';
import { coalesce } from '@/offline/job';
import { isPartial } from '@/offline/lists/head';
import { useSession } from '@/session/session';
import { imageIndexesSettled, keepImagesOf } from '../images/keep-images';
import { isRefusal } from '../queries';
import { forgetCopies, storeCopy, storedCopies } from './copies';
import { fileStore } from './own-files';

/** By resource, the files that its rows hold, once those have been read. */
const indexes = new Map<string, { files?: readonly string[]; signal: AbortSignal }>();

/** The server no longer has these, or will not show them. Nothing is gained by waiting for them. */
const refused = new Set<string>();

const nameOf = ({ id, part }: Copy) => `${id} ${part}`;

async function forgetUnwanted(stored: readonly Copy[], { wanted, awaited }: Plan) {
  const { confirmed } = device.getState();
  const names = new Set(wanted.map(nameOf));
  const unwanted = stored.filter((copy) => !names.has(nameOf(copy)) && !awaited.has(copy.id));
  const justSaved = unwanted.length > 0 ? JSON.stringify(confirmed) : '';
  await forgetCopies(unwanted.filter(({ id }) => !justSaved.includes(id)));
}

/** One at a time, so that they leave room on a slow link. */
const followPlan = coalesce(async () => {
  // In this order, since a file that has been sent moves from the one to the other.
  const unsent = new Set((await fileStore.all()).map(({ id }) => id));
  const stored = await storedCopies();
  const { heads } = device.getState();
  await imageIndexesSettled();
  const lists = [...indexes.values()];
  const [first] = lists;
  if (!first) return;
  const { signal } = first;
  const plan = planCopies(lists.flatMap(({ files }) => files ?? []));
  // Rows that are still to come, or to be indexed, may hold any of the copies.
  if (![...indexes].some(([resource, { files }]) => !files || isPartial(heads[resource])))
    await forgetUnwanted(stored, plan);

  const held = new Set(stored.map(nameOf));
  const missing = plan.wanted.filter(
    (copy) => !held.has(nameOf(copy)) && !unsent.has(copy.id) && !refused.has(copy.id),
  );
  let fault: ApiError | undefined;
  for (const copy of missing) {
    try {
      await storeCopy(copy, copy.size, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      // One file that the server fails on must not hold up the others.
      if (isRefusal(error)) refused.add(copy.id);
      else fault = error;
    }
    // What the device has no room for waits in memory, so no more is fetched until it has.
    if (backlog.state.getState().trouble === 'storageFull') throw new Error('The device is full');
  }
  if (fault) throw fault;
});

/**
 * Has the device hold the thumbnails of a list's rows, and the files of those that the user made or is assigned, as far
 * as the budget goes and until `signal` ends it.
 */
export function keepFilesOf(resource: string, signal: AbortSignal) {
  const { userId } = useSession.getState().me;
  const rules = {
    imagesOf: (row: Record<string, unknown>) => filesOf(row, userId),
    mayHaveAny: (text: string) => text.includes('"attachments"'),
    trim: forgetOldest,
  };
  indexes.set(resource, { signal });
  keepImagesOf(resource, rules, signal, (_, files) => {
    const before = indexes.get(resource);
    if (!signal.aborted) indexes.set(resource, { files, signal });
    else if (before?.signal === signal) indexes.delete(resource);
    if (!signal.aborted && files.join() === before?.files?.join()) return;
    // A record that was in the bin may be back.
    refused.clear();
    void backlog.fetch('files', 'missing', followPlan);
  });
}
