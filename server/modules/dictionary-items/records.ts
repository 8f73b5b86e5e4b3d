import { validate as isUuid } from 'uuid';
import { cleanValue, valueProblem } from '#contract/dictionaries';
import type { Item, ItemForm } from '#contract/dictionary-items';
import type { Values } from '#contract/fields/values';
import type { Db } from '../../db/schema';
import type { Reader, WriteCall } from '../../http/route';
import { listEngine } from '../../records/engine';
import { invalidField, notFound, ruleBroken } from '../../refusal';
import { announceDictionary, dictionaryNamed, itemTable } from './store';

function usableValue(dictCode: string, typed: string) {
  const value = cleanValue(dictCode, typed);
  const problem = valueProblem(dictCode, value);
  if (problem) throw invalidField('value', problem);
  return value;
}

export const itemRecords = listEngine<ItemForm, Item, 'dictionaryItems'>(itemTable, {
  beforeSave(call, form, stored) {
    // `createItem` has seen to a new one.
    if (!stored) return form;
    announceDictionary(call, stored.dictCode);
    return form.value === stored.value ? form : { ...form, value: usableValue(stored.dictCode, form.value) };
  },

  beforeDelete(call, { dictCode }) {
    announceDictionary(call, dictCode);
    return undefined;
  },
});

interface ItemPath {
  /** The dictionary's code, or its id. */
  code: string;
  id: string;
}

/** An item under another code is not "gone": a delete would report success and leave it there. */
export async function findItem(call: Reader, { code, id }: ItemPath) {
  const item = await itemRecords.find(call, id);
  if (!item || item.dictId === code || item.dictCode === code) return item;
  throw ruleBroken({
    en: `This item belongs to the dictionary ${item.dictCode}, not to ${code}`,
    zh: `该字典项属于字典 ${item.dictCode}，而不是 ${code}`,
  });
}

export async function getItem(call: Reader, path: ItemPath) {
  const item = await findItem(call, path);
  if (!item) throw notFound({ en: 'This item no longer exists', zh: '该字典项已不存在' });
  return item;
}

export async function getDictionary(db: Db, idOrCode: string) {
  const dictionary = await dictionaryNamed(db, idOrCode).select(['id', 'dictCode']).executeTakeFirst();
  if (dictionary) return dictionary;
  throw notFound(
    isUuid(idOrCode)
      ? { en: 'The dictionary of this item does not exist', zh: '该字典项所属的字典不存在' }
      : { en: `There is no dictionary with the code ${idOrCode}`, zh: `不存在编码为 ${idOrCode} 的字典` },
  );
}

export async function createItem(call: WriteCall, code: string, body: Values & { value: string }) {
  const dictionary = await getDictionary(call.db, code);
  announceDictionary(call, dictionary.dictCode);
  const value = usableValue(dictionary.dictCode, body.value);
  return itemRecords.create(call, { ...body, value }, { dictId: dictionary.id });
}
