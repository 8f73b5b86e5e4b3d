import { type Note, openNote } from '#contract/sealing';
import { ApiError } from '@/api/errors';
import { fileStoreOf } from '../files/file-store';
import { bytesKey } from '../files/held-file';
import { type Outcome, settleClaim } from '../outbox/claim';
import { parkingFor } from '../outbox/failures';
import { finalRequest } from '../outbox/first-send';
import type { Outbox } from '../outbox/outbox';
import { labelIdOfEntry, labelIdOfFile } from './contents';
import type { PersonKeys } from './data-key';
import type { PersonDatabase } from './encrypted-database';
import { importSealingKey, putSealingKey, sealingKeyIn } from './sealing-key';
import { type Label, labelsOf, type SharedDatabase } from './shared-database';

interface Wiring {
  shared: SharedDatabase;
  database: PersonDatabase;
  outbox: Outbox;
  userId: string;
  keys: PersonKeys;
}

const asOutcome = (said: Note['outcome']): Outcome =>
  typeof said === 'object' ? parkingFor(new ApiError(said)) : said === 'received' ? 'unknown' : said;

/** Has the sealer bring the parcels up to date, though the outbox has not changed. */
export const reseal = (database: PersonDatabase) =>
  database.transact(['outbox', 'own'], 'durable', async (store) => {
    const key = await sealingKeyIn(store);
    if (key) await putSealingKey(store, key);
  });

/**
 * Brings into a person's outbox what became of their parcels while they were locked out. It must come before any other
 * write there, or they could undo a change that the server has.
 */
export async function takeIn({ shared, database, outbox, userId, keys }: Wiring) {
  const carried = (await labelsOf(shared, userId)).filter(({ attemptedAt }) => attemptedAt !== undefined);
  const stored = await database.transact(['own'], 'readonly', sealingKeyIn);
  if (carried.length === 0) return;
  const key = stored && (await importSealingKey(stored));
  const labels = new Map(carried.map((label) => [label.id, label]));

  /** A carrier's own word counts for nothing: only the server can have sealed a note. */
  async function saidOf({ note }: Label, about: string): Promise<Note['outcome']> {
    const opened = key && note ? await openNote(key, note).catch(() => undefined) : undefined;
    return opened?.about === about ? opened.outcome : 'unknown';
  }

  const { entries, files } = await outbox.list(userId);
  const changes = await Promise.all(
    entries.map(async (entry) => {
      const label = labels.get(await labelIdOfEntry(keys, entry));
      return label ? [{ entry, label, outcome: asOutcome(await saidOf(label, entry.key)) }] : [];
    }),
  );
  const tried = changes.flat().filter(({ outcome }) => outcome !== 'untried');
  await outbox.change(userId, async (queue) => {
    for (const { entry, label } of tried) {
      const present = await queue.find(entry);
      if (!present) continue;
      const attempt = { attemptedAt: label.attemptedAt, attemptedAfter: present.reading?.server };
      const first = present.attemptedAt === undefined && { ...finalRequest(present), ...attempt };
      await queue.put({ ...present, ...first, soleClaim: undefined });
    }
    const claim = { id: 'carried', entries: tried.map(({ entry }) => entry), onRefusal: [] };
    await settleClaim(
      queue,
      claim,
      tried.map(({ outcome }) => outcome),
    );
  });

  const store = fileStoreOf(outbox);
  /** Its bytes may have been shed since it was delivered, and without them it is of no use to the history. */
  async function settle(id: string) {
    const hasBytes = await database.transact(['outbox'], 'readonly', (own) =>
      own('outbox').count(bytesKey(id, 'content')),
    );
    await (hasBytes ? store.settle(id, await store.token()) : store.remove([id]));
  }
  const accepted = new Set((await store.all()).flatMap(({ id, accepted: isIn }) => (isIn ? id : [])));
  for (const file of files) {
    const label = labels.get(await labelIdOfFile(keys, file));
    const said = label && (await saidOf(label, file.id));
    if (said === 'applied') await settle(file.id);
    // Until its record is accepted, a file is refused only for that.
    else if (typeof said === 'object' && accepted.has(file.id))
      await store.update([file.id], { refusal: said.msg, sent: 0, unanswered: true });
    // The server may have dropped what it had of the file.
    else if (said === 'untried') await store.update([file.id], { sent: 0, unanswered: true });
    else if (said) await store.update([file.id], { unanswered: true });
  }
  await reseal(database);
}
