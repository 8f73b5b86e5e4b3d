import { fromBase64, importKey } from '#contract/cipher';
import type { SealingKey } from '#contract/sealing';
import type { OwnStores } from './encrypted-database';

/** A person's sealing key, as it lies in their encrypted store. */
export interface StoredSealingKey {
  id: string;
  /** In Base64. */
  key: string;
  /** That of the last change sealed with it. */
  lastNumber: number;
}

const name = 'sealing key';

export const sealingKeyIn = async (store: OwnStores) =>
  (await store('own').get(name)) as StoredSealingKey | undefined;

export const putSealingKey = (store: OwnStores, key: StoredSealingKey) => store('own').put(key, name);

export const importSealingKey = async ({ id, key }: StoredSealingKey): Promise<SealingKey> => ({
  id,
  key: await importKey(fromBase64(key)),
});
