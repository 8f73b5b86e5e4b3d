import { keysIn, type TextStorage } from '@/api/own-storage';
import { coalesce } from '@/offline/job';
import type { PersonDatabase, OwnStores } from '@/offline/shared/encrypted-database';

export type Texts = Map<string, string>;

export const textsOf = (storage: TextStorage): Texts =>
  new Map(keysIn(storage).map((key) => [key, storage.getItem(key) ?? '']));

function change(texts: Texts, key: string, value: string | null) {
  if (value === null) texts.delete(key);
  else texts.set(key, value);
}

/** Like local storage, but in memory. */
export function memoryStorage(
  texts: Texts = new Map(),
  onWrite?: (key: string, value: string | null) => void,
) {
  function write(key: string, value: string | null) {
    if ((texts.get(key) ?? null) === value) return;
    change(texts, key, value);
    onWrite?.(key, value);
  }
  return {
    get length() {
      return texts.size;
    },
    key: (at) => [...texts.keys()][at] ?? null,
    getItem: (key) => texts.get(key) ?? null,
    setItem: write,
    removeItem: (key) => write(key, null),
  } satisfies TextStorage;
}

const textsIn = async (store: OwnStores) => ((await store('own').get('texts')) ?? new Map()) as Texts;

export const readTexts = (database: PersonDatabase) => database.transact(['own'], 'readonly', textsIn);

/** Writes only these keys, since another tab may have written others. */
export const writeTexts = (database: PersonDatabase, written: ReadonlyMap<string, string | null>) =>
  database.transact(['own'], 'readwrite', async (store) => {
    const texts = await textsIn(store);
    for (const [key, value] of written) change(texts, key, value);
    await store('own').put(texts, 'texts');
  });

/** A person's stand-in for local storage. It answers from memory, and their encrypted database follows a moment later. */
export async function openLocalTexts(database: PersonDatabase, onStored: () => void) {
  const texts = await readTexts(database);
  const unstored = new Map<string, string | null>();

  const flush = coalesce(async () => {
    const written = new Map(unstored);
    if (written.size === 0) return;
    await writeTexts(database, written);
    for (const [key, value] of written) if (unstored.get(key) === value) unstored.delete(key);
    onStored();
  });

  return {
    storage: memoryStorage(texts, (key, value) => {
      unstored.set(key, value);
      // Keys that are set together, as the tokens are, are stored together. What fails goes with the next.
      queueMicrotask(() => void flush().catch(() => undefined));
    }),
    flush,

    /** Takes up what another tab has stored. */
    async reload() {
      const stored = await readTexts(database);
      texts.clear();
      for (const [key, value] of [...stored, ...unstored]) change(texts, key, value);
    },
  };
}
