import { typeDefinition } from '#contract/records/definition-schema';
import type { RecordType } from '#contract/records/record-type';
import { type Storage, transact } from '../../db/transaction';
import { latestTypes } from '../../record-types/types';
import type { TypeRules } from '../../record-types/writes';
import { Refusal } from '../../refusal';
import { StartupError } from '../../startup-error';
import { saveType } from './save';

/** A type that a team declares in code, with its rules if it has any. */
export interface CodedType {
  type: RecordType;
  rules?: TypeRules | undefined;
}

/**
 * Saves each coded type as the designer would, so one that has changed gets a new version. A type whose code is gone
 * stays, with its records, and is the designer's from then on.
 */
export async function installCodedTypes(storage: Storage, coded: readonly CodedType[]) {
  const keys = coded.map(({ type }) => type.key);
  const wasCoded = storage.db.selectFrom('recordTypes').select('key').where('coded', '=', 1);
  if (keys.length === 0 && !(await wasCoded.executeTakeFirst())) return;
  await transact(storage, async (tx) => {
    await tx.db.updateTable('recordTypes').set({ coded: 0 }).execute();
    for (const { type } of coded) {
      const { key, definition } = type;
      const [former] = await latestTypes(tx.db, [key]);
      await saveType(tx, typeDefinition.parse(definition), former, keys).catch((error: unknown) => {
        throw error instanceof Refusal ? new StartupError(`The type ${key}: ${error.message}.`) : error;
      });
      await tx.db.updateTable('recordTypes').set({ coded: 1 }).where('key', '=', key).execute();
    }
  });
}
