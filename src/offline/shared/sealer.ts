import { v7 as uuid } from 'uuid';
import { type SealingKey, sealParcel } from '#contract/sealing';
import type { Entry } from '../outbox/entry';
import { createMirror } from '../outbox/mirror';
import type { PersonKeys } from './data-key';
import type { OutboxFollower } from './encrypted-database';
import { planLabels, type Wanted } from './label-plan';
import { recover } from './recover';
import { importSealingKey, putSealingKey, sealingKeyIn } from './sealing-key';
import { type Label, labelsOf, type SharedDatabase, startingWith } from './shared-database';

/** Someone whose sealing key is damaged still queues and sends their own work. Their password brings a new key. */
const withoutKey = { sealingKey: { id: '', lastNumber: 0 }, sealing: 'nothing' } as const;

/** Among the person's own values: made anew by each commit, so that a tab knows when another has changed the labels. */
const stampName = 'labels stamp';

async function seal(key: SealingKey | undefined, { label, contents = [] }: Wanted) {
  const parcels = key ? await Promise.all(contents.map((one) => sealParcel(key, one))) : [];
  return { label: { ...label, parcels: parcels.length }, parcels };
}

/**
 * Keeps a person's parcels equal to their outbox, in the same commit. So however their page ends, a colleague can
 * carry all that they have queued, and nothing that they have undone.
 */
export function createSealer(database: SharedDatabase, userId: string, keys: PersonKeys): OutboxFollower {
  const outbox = createMirror<'position', Entry>('outbox', 'position');
  /** Thousands of labels are slow to read at each commit. No carrier touches them while the person is unlocked. */
  let copy: { stamp: string; labels: readonly Label[] } | undefined;

  return {
    onFailure: () => outbox.invalidate(),
    recover: (store, key) => recover({ database, userId, keys, store }, key),

    async prepare(store, sealing) {
      const [sealingKey, stamp, entries] = await Promise.all([
        sealingKeyIn(store),
        store('own').get(stampName),
        outbox.read(store),
      ]);
      const labels = copy && copy.stamp === stamp ? copy.labels : await labelsOf(database, userId);
      const held = new Map(labels.map((label) => [label.id, label]));
      const means = sealingKey ? { sealingKey, sealing } : withoutKey;
      const { wanted, lastNumber } = await planLabels({ store, userId, keys, entries, held, ...means });
      if (sealingKey && lastNumber > sealingKey.lastNumber)
        await putSealingKey(store, { ...sealingKey, lastNumber });

      const key = sealingKey && (await importSealingKey(sealingKey));
      const sealed = await Promise.all(
        wanted.filter(({ contents }) => contents).map((one) => seal(key, one)),
      );
      const staying = wanted.filter(({ contents }) => !contents).map(({ label }) => label);
      const stayingIds = new Set(staying.map(({ id }) => id));

      copy = { stamp: uuid(), labels: [...staying, ...sealed.map(({ label }) => label)] };
      // With no room for a stamp, every tab reads the labels afresh.
      await (sealing === 'nothing'
        ? store('own').delete(stampName)
        : store('own').put(copy.stamp, stampName));

      return (real) =>
        Promise.all([
          ...labels
            .filter(({ id }) => !stayingIds.has(id))
            .flatMap(({ id }) => [
              real('labels').delete([userId, id]),
              real('sealed').delete(startingWith(userId, id)),
            ]),
          ...staying
            .filter((label) => label !== held.get(label.id))
            .map((label) => real('labels').put(label)),
          ...sealed.flatMap(({ label, parcels }) => [
            real('labels').put(label),
            ...parcels.map((parcel, at) => real('sealed').put(parcel.sealed, [userId, label.id, at])),
          ]),
        ]);
    },
  };
}
