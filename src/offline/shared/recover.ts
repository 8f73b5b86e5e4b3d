import { type Contents, openParcel, type SealedChange, type SealedPiece } from '#contract/sealing';
import { fileKey, type HeldFile } from '../files/held-file';
import type { Entry } from '../outbox/entry';
import { labelIdOfFile } from './contents';
import type { PersonKeys } from './data-key';
import type { PersonStores } from './encrypted-database';
import { importSealingKey, sealingKeyIn } from './sealing-key';
import { type Label, labelsOf, type SharedDatabase, startingWith } from './shared-database';

// Parcels are a second copy of unsent work, and stand in for a first that the disk has damaged.

interface Wiring {
  database: SharedDatabase;
  userId: string;
  keys: PersonKeys;
  /** The person's stores, as they are committed. */
  store: PersonStores;
}

/** Nothing if they are damaged too. */
async function contentsOf({ database, userId, store }: Wiring, labelId: string) {
  const sealingKey = await sealingKeyIn(store);
  if (!sealingKey) return [];
  const key = await importSealingKey(sealingKey);
  const sealed = await database.transact(['sealed'], 'readonly', (real) =>
    real('sealed').getAll(startingWith(userId, labelId)),
  );
  return (await Promise.all(sealed.map((one) => openParcel(key, one))).catch(() => [])) as Contents[];
}

/** A parcel has the whole request but not its collection, so the entry shows in the sync panel and in no list. */
function entryFrom({ change }: SealedChange, { userId, madeAt }: Label, position: number): Entry {
  const { key, method, path, language = 'en' } = change;
  const body = JSON.parse(change.body ?? '{}') as Entry['body'];
  const idInPath = path.match(/[\da-f-]{36}/g)?.at(-1);
  const isNew = method === 'POST' && !idInPath;
  return {
    position,
    key,
    owner: userId,
    resource: '',
    recordId: idInPath ?? (typeof body.id === 'string' ? body.id : key),
    action: isNew ? 'create' : method === 'DELETE' ? 'delete' : 'update',
    method,
    path,
    body,
    context: {},
    label: path,
    text: change.body,
    needs: [],
    language,
    madeAt,
    // Nothing tells any more whether its author has sent it.
    attemptedAt: madeAt,
  };
}

async function recoverEntry(wiring: Wiring, position: number) {
  const label = (await labelsOf(wiring.database, wiring.userId)).find((one) => one.position === position);
  const [contents] = label ? await contentsOf(wiring, label.id) : [];
  return label && contents?.kind === 'change' ? entryFrom(contents, label, position) : undefined;
}

async function recoverBytes(wiring: Wiring, position: string) {
  const [, id = '', part] = position.split(':');
  const file = (await wiring.store('outbox').get(fileKey(id))) as HeldFile | undefined;
  if (!file) return undefined;
  const pieces = (await contentsOf(wiring, await labelIdOfFile(wiring.keys, file))) as SealedPiece[];
  // A carrier deletes the pieces that it has delivered.
  if (pieces[0]?.offset !== 0) return undefined;
  const upload = new Blob(pieces.map(({ bytes }) => bytes.slice()));
  const bytes = await (
    part === 'content' ? upload.slice(0, file.size) : upload.slice(file.size)
  ).arrayBuffer();
  return { position, author: file.author, type: file.type, bytes };
}

/** What the parcels have of a value of the outbox that no longer decrypts: an entry, or the bytes of a file. */
export async function recover(wiring: Wiring, key: IDBValidKey) {
  if (typeof key === 'number') return recoverEntry(wiring, key);
  return typeof key === 'string' && key.startsWith('bytes:') ? recoverBytes(wiring, key) : undefined;
}
