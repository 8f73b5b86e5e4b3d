import { sealParcel } from '#contract/sealing';
import type { Entry } from '../entry';
import { createMirror } from '../mirror';
import type { PersonKeys } from './data-key';
import type { OutboxFollower } from './encrypted-database';
import { planLabels } from './label-plan';
import { recover } from './recover';
import { putSealingKey, sealingKeyIn, usable } from './sealing-key';
import { labelsOf, type SharedDatabase, startingWith } from './shared-database';

/** Someone whose sealing key is damaged still queues and sends their own work. Their password brings a new key. */
const withoutKey = { sealingKey: { id: '', lastNumber: 0 }, sealing: 'nothing' } as const;

/**
 * Keeps a person's parcels equal to their outbox, in the same commit. So however their page ends, a colleague can
 * carry all that they have queued, and nothing that they have undone.
 */
export function createSealer(database: SharedDatabase, userId: string, keys: PersonKeys): OutboxFollower {
  const outbox = createMirror<'position', Entry>('outbox', 'position');

  return {
    onFailure: () => outbox.invalidate(),
    recover: (store, key) => recover({ database, userId, keys, store }, key),

    async prepare(store, sealing) {
      const [sealingKey, labels, entries] = await Promise.all([
        sealingKeyIn(store),
        labelsOf(database, userId),
        outbox.read(store),
      ]);
      const held = new Map(labels.map((label) => [label.id, label]));
      const { wanted, lastNumber } = await planLabels({
        store,
        userId,
        keys,
        entries,
        held,
        ...(sealingKey ? { sealingKey, sealing } : withoutKey),
      });
      if (sealingKey && lastNumber > sealingKey.lastNumber)
        await putSealingKey(store, { ...sealingKey, lastNumber });

      const key = sealingKey && (await usable(sealingKey));
      const sealed = await Promise.all(
        wanted.flatMap(({ label, contents }) =>
          contents
            ? Promise.all(key ? contents.map((one) => sealParcel(key, one)) : []).then((parcels) => ({
                label,
                parcels,
              }))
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
