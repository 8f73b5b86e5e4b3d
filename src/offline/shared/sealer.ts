import { type Contents, sealParcel } from '#contract/sealing';
import { sendable } from '../batching';
import type { Entry } from '../entry';
import { bytesIn } from '../files/file-store';
import { adderOf, type HeldFile, heldFilesIn, isUnsent, parts } from '../files/held-file';
import { keysOn } from '../history/items';
import { timeOf } from '../made-at';
import { createMirror } from '../mirror';
import { changeContents, fileContents, labelIdOfEntry, labelIdOfFile, piecesWithin } from './contents';
import type { PersonKeys } from './data-key';
import type { OutboxFollower, PersonStores, Sealing } from './encrypted-database';
import { putSealingKey, sealingKeyIn, type StoredSealingKey, usable } from './sealing-key';
import { type Label, type SharedDatabase, startingWith } from './shared-database';

/** A label that a commit leaves, with what to seal for it unless its parcels stay as they are. */
interface Wanted {
  label: Label;
  contents?: readonly Contents[];
}

export const labelsOf = (database: SharedDatabase, userId: string) =>
  database.transact(['labels'], 'readonly', (store) => store('labels').getAll(startingWith(userId)));

/**
 * Keeps a person's parcels equal to their outbox, in the same commit. So however their page ends, a colleague can
 * carry all that they have queued, and nothing that they have undone.
 */
export function createSealer(database: SharedDatabase, userId: string, keys: PersonKeys): OutboxFollower {
  const outbox = createMirror<'position', Entry>('outbox', 'position');
  const ids = new WeakMap<Entry, Promise<string>>();
  function idOf(entry: Entry) {
    const id = ids.get(entry) ?? labelIdOfEntry(keys, entry);
    ids.set(entry, id);
    return id;
  }

  /** `going` has the label ids of the changes that can go, in their order. */
  function plan(
    held: ReadonlyMap<string, Label>,
    sealingKey: StoredSealingKey,
    going: readonly string[],
    sealing: Sealing,
  ) {
    const fresh = (facts: Pick<Label, 'id' | 'kind' | 'state' | 'madeAt'>): Label => ({
      ...facts,
      userId,
      keyId: sealingKey.id,
      number: 0,
      follows: '',
      parcels: 0,
      delivered: 0,
    });
    function heldIf(id: string, ...states: Label['state'][]) {
      const label = held.get(id);
      return label?.keyId === sealingKey.id && states.includes(label.state) ? label : undefined;
    }
    /** For what waits for its author. A carrier's verdict on it has been taken in, and goes. */
    function stuck(facts: Pick<Label, 'id' | 'kind' | 'madeAt'>): Wanted {
      const label = heldIf(facts.id, 'needs-author');
      return label?.parcels === 0
        ? { label }
        : { label: fresh({ ...facts, state: 'needs-author' }), contents: [] };
    }

    // The numbers of the waiting changes run without a gap up to the last that was given out, so every lower one can
    // be declared void. After anything but leaving at the head or joining at the tail, all get new ones.
    const numbers = going.flatMap((id) => heldIf(id, 'waiting')?.number ?? []);
    const first = sealingKey.lastNumber - numbers.length + 1;
    const areNumbersKept = numbers.every(
      (number, at) => number === first + at && heldIf(going[at] ?? '', 'waiting'),
    );

    let after = 0;
    /** A change has found no room for its parcel, and none may overtake it. */
    let isCutOff = false;
    const lastOfRecord = new Map<string, { key: string; number: number }>();

    return {
      /** Call for each entry in turn. */
      change(entry: Entry, id: string, canGo: boolean): Wanted {
        const facts = { id, kind: 'change', madeAt: timeOf(entry) } as const;
        if (!canGo) return stuck(facts);

        const kept = areNumbersKept ? heldIf(id, 'waiting') : undefined;

        const needs = [...new Set([entry.recordId, ...entry.needs])].flatMap(
          (of) => lastOfRecord.get(of) ?? [],
        );

        const follows = [after, ...needs.map((one) => one.number)].join();
        isCutOff ||= sealing === 'nothing' && kept?.follows !== follows;
        if (isCutOff) return stuck(facts);

        const number = kept?.number ?? ++sealingKey.lastNumber;
        const order = { number, after, needs: needs.map(({ key }) => key) };
        lastOfRecord.set(entry.recordId, { key: entry.key, number });
        after = number;

        if (kept?.follows === follows) return { label: kept };
        const label = { ...fresh({ ...facts, state: 'waiting' }), number, follows };
        return { label, contents: [changeContents(entry, order)] };
      },

      async file(file: HeldFile, canGo: boolean, store: PersonStores): Promise<Wanted> {
        const id = await labelIdOfFile(keys, file);
        const facts = { id, kind: 'file', madeAt: file.pickedAt ?? Date.now() } as const;
        if (!canGo) return stuck(facts);
        const kept = heldIf(id, 'waiting', 'done');
        // A carrier goes on from where the author has got to. It has deleted the parcels that it delivered itself.
        const delivered = Math.max(piecesWithin(file), kept?.attemptedAt === undefined ? 0 : kept.delivered);
        if (kept) return { label: delivered === kept.delivered ? kept : { ...kept, delivered } };
        if (sealing !== 'all') return stuck(facts);
        const bytes = await Promise.all(parts.map((part) => bytesIn(store, file.id, part)));
        const contents = await fileContents(
          file,
          bytes.filter((part) => part !== undefined),
        );
        // If the device has lost its bytes, it would hold up the files behind it.
        if (contents.length <= delivered) return stuck(facts);
        return { label: { ...fresh({ ...facts, state: 'waiting' }), delivered }, contents };
      },

      /** The device has the only copy of what a restore has taken, so it counts as work until its author decides. */
      offered: async (key: string) =>
        stuck({ id: await keys.digest(key), kind: 'change', madeAt: Date.now() }),
    };
  }

  async function wantedIn(
    store: PersonStores,
    held: ReadonlyMap<string, Label>,
    sealingKey: StoredSealingKey,
    sealing: Sealing,
  ) {
    const [entries, files, lost] = await Promise.all([
      outbox.read(store),
      heldFilesIn(store),
      keysOn(store, 'lost'),
    ]);
    const entryIds = await Promise.all(entries.map(idOf));
    const canGo = new Set(sendable(entries));
    const planned = plan(
      held,
      sealingKey,
      entryIds.filter((_, at) => canGo.has(entries[at] as Entry)),
      sealing,
    );
    const wanted = entries.map((entry, at) => planned.change(entry, entryIds[at] ?? '', canGo.has(entry)));
    for (const file of files.filter(isUnsent)) {
      const adder = file.accepted ? undefined : adderOf(file.id, entries);
      wanted.push(
        await planned.file(file, file.refusal === undefined && (!adder || canGo.has(adder)), store),
      );
    }
    return [...wanted, ...(await Promise.all(lost.map(({ key }) => planned.offered(key))))];
  }

  return {
    onFailure: () => outbox.invalidate(),

    async prepare(store, sealing) {
      const [stored, labels] = await Promise.all([sealingKeyIn(store), labelsOf(database, userId)]);
      if (!stored) throw new TypeError('The person has no sealing key');
      const counted = { ...stored };
      const held = new Map(labels.map((label) => [label.id, label]));
      const wanted = await wantedIn(store, held, counted, sealing);
      if (counted.lastNumber > stored.lastNumber) await putSealingKey(store, counted);

      const key = await usable(stored);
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
