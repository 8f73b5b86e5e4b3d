import { validate as isUuid } from 'uuid';
import { cleanValue, valueProblem } from '#contract/dictionaries';
import { type ItemForm, itemForm } from '#contract/dictionary-items';
import { fold } from '#contract/fold';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, merge, refuseUnseenChanges, sameForm } from '../../db/merge';
import type { Db } from '../../db/schema';
import { sameText } from '../../db/text';
import type { Tx } from '../../db/transaction';
import { invalidField, notFound, ruleBroken } from '../../refusal';
import { allItems, announceDictionary, dictionaryNamed, insertItem, storeItem } from './store';

interface ItemPath {
  /** The dictionary's code, or its id. */
  code: string;
  id: string;
}

/** An item under another code is not "gone": a delete would report success and leave it there. */
async function findItem(db: Db, { code, id }: ItemPath) {
  const item = await allItems(db).where('id', '=', id).executeTakeFirst();
  if (!item || item.dictId === code || item.dictCode === code) return item;
  throw ruleBroken({
    en: `This item belongs to the dictionary ${item.dictCode}, not to ${code}`,
    zh: `该字典项属于字典 ${item.dictCode}，而不是 ${code}`,
  });
}

export async function getItem(db: Db, path: ItemPath) {
  const item = await findItem(db, path);
  if (!item) throw notFound({ en: 'This item no longer exists', zh: '该字典项已不存在' });
  return item;
}

async function refuseTakenValue(
  { db, lock }: Tx,
  { dictId, id }: { dictId: string; id: string },
  value: string,
) {
  await lock(`item value ${dictId} ${fold(value)}`);
  const other = await allItems(db)
    .where('dictId', '=', dictId)
    .where(sameText('valueFold', value))
    .where('id', '!=', id)
    .executeTakeFirst();
  if (other) {
    throw invalidField('value', {
      en: 'Another item of this dictionary has this value',
      zh: '该字典中已有相同的值',
    });
  }
}

function usableValue(dictCode: string, typed: string) {
  const value = cleanValue(dictCode, typed);
  const problem = valueProblem(dictCode, value);
  if (problem) throw invalidField('value', problem);
  return value;
}

export async function createItem(tx: Tx, code: string, wantedId: string | null | undefined, form: ItemForm) {
  const dictionary = await dictionaryNamed(tx.db, code).select(['id', 'dictCode']).executeTakeFirst();
  if (!dictionary) {
    throw notFound(
      isUuid(code)
        ? { en: 'The dictionary of this item does not exist', zh: '该字典项所属的字典不存在' }
        : { en: `There is no dictionary with the code ${code}`, zh: `不存在编码为 ${code} 的字典` },
    );
  }

  const id = await claimId(tx.db, 'dictionary-items', wantedId);
  const value = usableValue(dictionary.dictCode, form.value);
  await refuseTakenValue(tx, { dictId: dictionary.id, id }, value);
  await insertItem(tx, id, dictionary.id, { ...form, value });
  announceDictionary(tx, dictionary.dictCode);
  return { id };
}

export async function updateItem(tx: Tx, path: ItemPath, edit: Edit) {
  const stored = await getItem(tx.db, path);
  const form = merge(itemForm, stored, edit);
  if (sameForm(form, stored)) return null;

  if (form.value !== stored.value) {
    form.value = usableValue(stored.dictCode, form.value);
    await refuseTakenValue(tx, stored, form.value);
  }
  await storeItem(tx, path.id, form);
  tx.record('dictionary-items', path.id, { before: formOf(itemForm, stored), after: form });
  announceDictionary(tx, stored.dictCode);
  return null;
}

export async function deleteItem(tx: Tx, path: ItemPath, base: Fields | undefined) {
  const stored = await findItem(tx.db, path);
  if (!stored) return;
  refuseUnseenChanges(itemForm, stored, base);

  await tx.db.deleteFrom('dictionaryItems').where('id', '=', path.id).execute();
  tx.record('dictionary-items', path.id, { before: formOf(itemForm, stored) });
  announceDictionary(tx, stored.dictCode);
}
