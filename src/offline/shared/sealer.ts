import { sealParcel } from '#contract/sealing';
import type { Entry } from '../entry';
import { createMirror } from '../mirror';
import type { PersonKeys } from './data-key';
import type { OutboxFollower } from './encrypted-database';
import { planLabels } from './label-plan';
import { putSealingKey, sealingKeyIn, usable } from './sealing-key';
import { type SharedDatabase, startingWith } from './shared-database';

export const labelsOf = (database: SharedDatabase, userId: string) =>
  database.transact(['labels'], 'readonly', (store) => store('labels').getAll(startingWith(userId)));

/**
 * Keeps a person's parcels equal to their outbox, in the same commit. So however their page ends, a colleague can
 * carry all that they have queued, and nothing that they have undone.
 */
export function createSealer(database: SharedDatabase, userId: string, keys: PersonKeys): OutboxFollower {
  const outbox = createMirror<'position', Entry>('outbox', 'position');

  return {
    onFailure: () => outbox.invalidate(),

    async prepare(store, sealing) {
      const [sealingKey, labels, entries] = await Promise.all([
        sealingKeyIn(store),
        labelsOf(database, userId),
        outbox.read(store),
      ]);
      if (!sealingKey) throw new TypeError('The person has no sealing key');
      const held = new Map(labels.map((label) => [label.id, label]));
      const { wanted, lastNumber } = await planLabels({
        store,
        userId,
        keys,
        entries,
        held,
        sealingKey,
        sealing,
      });
      if (lastNumber > sealingKey.lastNumber) await putSealingKey(store, { ...sealingKey, lastNumber });

      const key = await usable(sealingKey);
      const sealed = await Promise.all(
        wanted.flatMap(({ label, contents }) =>
          contents
            ? Promise.all(contents.map((one) => sealParcel(key, one))).then((parcels) => ({ label, parcels }))
            : [],
        ),
      );
      const staying = new Map(wanted.flatMap(({ label, contents }) => (contents ? [] : [[label.id, label]])));

      return (real) =>
        Promise.all([
          ...labels
            .filter(({ id }) => !staying.has(id))
            .flatMap(({ id }) => [
              real('labels').delete([userId, id]),
              real('sealed').delete(startingWith(userId, id)),
            ]),
          ...[...staying.values()]
            .filter((label) => label !== held.get(label.id))
            .map((label) => real('labels').put(label)),
          ...sealed.flatMap(({ label, parcels }) => [
            real('labels').put({ ...label, parcels: parcels.length }),
            ...parcels.map((parcel, at) => real('sealed').put(parcel.sealed, [userId, label.id, at])),
          ]),
        ]);
    },
  };
}
