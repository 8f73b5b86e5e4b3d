import type { Contents } from '#contract/sealing';
import { bytesIn } from '../files/file-store';
import {
  adderOf,
  everyFileKey,
  fileKey,
  type HeldFile,
  heldFilesIn,
  isUnsent,
  parts,
} from '../files/held-file';
import { keysOn } from '../history/items';
import { sendable } from '../outbox/batching';
import type { Entry } from '../outbox/entry';
import { timeOf } from '../outbox/made-at';
import { changeContents, fileContents, labelIdOfEntry, labelIdOfFile, piecesWithin } from './contents';
import type { PersonKeys } from './data-key';
import type { PersonStores, Sealing } from './encrypted-database';
import type { StoredSealingKey } from './sealing-key';
import type { Label } from './shared-database';

// Works out which labels a person's outbox calls for, and which of them need new parcels. It stores nothing.

/** A label that a commit leaves, with what to seal for it unless its parcels stay as they are. */
export interface Wanted {
  label: Label;
  contents?: readonly Contents[];
}

/** What a plan is made from. */
interface Basis {
  store: PersonStores;
  userId: string;
  keys: PersonKeys;
  /** The outbox, as the commit leaves it. */
  entries: readonly Entry[];
  /** The labels that are stored, by id. */
  held: ReadonlyMap<string, Label>;
  sealingKey: Pick<StoredSealingKey, 'id' | 'lastNumber'>;
  sealing: Sealing;
}

type Facts = Pick<Label, 'id' | 'kind' | 'madeAt'>;

const fresh = ({ userId, sealingKey }: Basis, facts: Facts, state: Label['state']): Label => ({
  ...facts,
  state,
  userId,
  keyId: sealingKey.id,
  number: 0,
  follows: '',
  parcels: 0,
  delivered: 0,
});

/** The stored label, if it is of the present sealing key and in one of these states. */
function heldIf({ held, sealingKey }: Basis, id: string, ...states: Label['state'][]) {
  const label = held.get(id);
  return label?.keyId === sealingKey.id && states.includes(label.state) ? label : undefined;
}

/** For what waits for its author. A carrier's verdict on it has been taken in, and goes. */
function stuck(basis: Basis, facts: Facts): Wanted {
  const label = heldIf(basis, facts.id, 'needs-author');
  return label?.parcels === 0 ? { label } : { label: fresh(basis, facts, 'needs-author'), contents: [] };
}

/** An entry stays the same object until it is written again, so its digest is worked out once. */
const labelIds = new WeakMap<Entry, string>();
async function withLabelIds({ keys, entries }: Basis) {
  const unknown = entries.filter((entry) => !labelIds.has(entry));
  await Promise.all(unknown.map(async (entry) => labelIds.set(entry, await labelIdOfEntry(keys, entry))));
  return entries.map((entry) => ({ entry, id: labelIds.get(entry) as string }));
}

async function planChanges(basis: Basis, canGo: ReadonlySet<Entry>) {
  const changes = await withLabelIds(basis);
  let { lastNumber } = basis.sealingKey;

  // The numbers of the waiting changes run without a gap up to the last that was given out, so every lower one can
  // be declared void. After anything but leaving at the head or joining at the tail, all get new ones.
  const going = changes.filter(({ entry }) => canGo.has(entry)).map(({ id }) => heldIf(basis, id, 'waiting'));
  const numbered = going.filter((label) => label !== undefined).length;
  const areNumbersKept = going
    .slice(0, numbered)
    .every((label, at) => label?.number === lastNumber - numbered + 1 + at);

  let after = 0;
  /** A change has found no room for its parcel, and none may overtake it. */
  let isCutOff = false;
  const lastOfRecord = new Map<string, { key: string; number: number }>();

  const wanted = changes.map(({ entry, id }): Wanted => {
    const facts = { id, kind: 'change', madeAt: timeOf(entry) } as const;
    if (!canGo.has(entry)) return stuck(basis, facts);

    const kept = areNumbersKept ? heldIf(basis, id, 'waiting') : undefined;
    const needs = [...new Set([entry.recordId, ...entry.needs])].flatMap((of) => lastOfRecord.get(of) ?? []);
    const follows = [after, ...needs.map((one) => one.number)].join();
    isCutOff ||= basis.sealing === 'nothing' && kept?.follows !== follows;
    if (isCutOff) return stuck(basis, facts);

    const number = kept?.number ?? ++lastNumber;
    const order = { number, after, needs: needs.map(({ key }) => key) };
    lastOfRecord.set(entry.recordId, { key: entry.key, number });
    after = number;

    const { position } = entry;
    if (kept?.follows === follows)
      return { label: kept.position === position ? kept : { ...kept, position } };
    const label = { ...fresh(basis, facts, 'waiting'), number, follows, position };
    return { label, contents: [changeContents(entry, order)] };
  });
  return { wanted, lastNumber };
}

async function planFile(basis: Basis, file: HeldFile, canGo: ReadonlySet<Entry>): Promise<Wanted> {
  const { store, keys, entries, sealing } = basis;
  const id = await labelIdOfFile(keys, file);
  const facts = { id, kind: 'file', madeAt: file.pickedAt ?? Date.now() } as const;
  const adder = file.accepted ? undefined : adderOf(file.id, entries);
  if (file.refusal !== undefined || (adder && !canGo.has(adder))) return stuck(basis, facts);

  const kept = heldIf(basis, id, 'waiting', 'done');
  // A carrier goes on from where the author has got to. It has deleted the parcels that it delivered itself.
  const delivered = Math.max(piecesWithin(file), kept?.attemptedAt === undefined ? 0 : kept.delivered);
  if (kept) return { label: delivered === kept.delivered ? kept : { ...kept, delivered } };
  if (sealing !== 'all') return stuck(basis, facts);

  const bytes = await Promise.all(parts.map((part) => bytesIn(store, file.id, part)));
  const contents = await fileContents(
    file,
    bytes.filter((part) => part !== undefined),
  );
  // If the device has lost its bytes, it would hold up the files behind it.
  if (contents.length <= delivered) return stuck(basis, facts);
  return { label: { ...fresh(basis, facts, 'waiting'), delivered }, contents };
}

/** The labels of files whose facts no longer decrypt. Their parcels are all that is left of them, and can still go. */
async function planDamagedFiles(basis: Basis, readable: readonly HeldFile[]) {
  const all = (await basis.store('outbox').getAllKeys(everyFileKey())) as string[];
  const known = new Set(readable.map(({ position }) => position));
  const ids = all.filter((key) => !known.has(key)).map((key) => key.slice(fileKey('').length));
  const labels = await Promise.all(
    ids.map(async (id) => heldIf(basis, await labelIdOfFile(basis.keys, { id }), 'waiting')),
  );
  return labels.flatMap((label) => (label ? { label } : []));
}

/** Resolves with all of the person's labels, and with the last number that their sealing key has then given out. */
export async function planLabels(basis: Basis) {
  const { store, keys, entries } = basis;
  const canGo = new Set(sendable(entries));
  const [{ wanted, lastNumber }, files, lost] = await Promise.all([
    planChanges(basis, canGo),
    heldFilesIn(store),
    keysOn(store, 'lost'),
  ]);
  for (const file of files.filter(isUnsent)) wanted.push(await planFile(basis, file, canGo));
  wanted.push(...(await planDamagedFiles(basis, files)));
  // The device has the only copy of what a restore has taken, so it counts as work until its author decides.
  for (const id of await Promise.all(lost.map(({ key }) => keys.digest(key))))
    wanted.push(stuck(basis, { id, kind: 'change', madeAt: Date.now() }));
  return { wanted, lastNumber };
}
