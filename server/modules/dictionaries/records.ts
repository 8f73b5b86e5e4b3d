import { type Dictionary, type DictionaryForm, dictionaryList, valueProblem } from '#contract/dictionaries';
import { itemForm } from '#contract/dictionary-items';
import type { Field } from '#contract/fields/kinds';
import { wordingOf } from '#contract/language';
import { formOf } from '../../db/merge';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import { latestTypes } from '../../record-types/types';
import { listEngine } from '../../records/engine';
import { listTable } from '../../records/table';
import { invalidField, ruleBroken } from '../../refusal';
import { announceDictionary, itemTable } from '../dictionary-items/store';

export const dictionaryTable = listTable<Dictionary>(dictionaryList);

const itemsOf = (db: Db, id: string) => itemTable.all(db).where('dictId', '=', id).execute();

/** A choice names its dictionary by code, and could never be filled in again. */
async function refuseIfOffered({ db }: Tx, { dictCode }: Dictionary) {
  const offers = (field: Field) => field.kind === 'choice' && field.dictionary === dictCode;
  const type = (await latestTypes(db)).find(
    ({ definition, fields }) => !definition.archived && fields.some(offers),
  );
  if (!type) return;
  const name = wordingOf(type.name);
  throw ruleBroken({
    en: `A field of the record type ${name.en} offers this dictionary. Remove the field first`,
    zh: `记录类型“${name.zh}”的字段正在使用该字典，请先移除该字段`,
  });
}

/** Items are checked against their dictionary's code, and their rows carry it. */
async function changeCode(tx: Tx, stored: Dictionary, dictCode: string) {
  tx.runAlone();
  await refuseIfOffered(tx, stored);
  const items = await itemsOf(tx.db, stored.id);
  const [problem] = items.flatMap(({ value }) => valueProblem(dictCode, value) ?? []);
  if (problem) throw invalidField('dictCode', problem);
  tx.stamp(
    'dictionary-items',
    items.map(({ id }) => id),
  );
  announceDictionary(tx, stored.dictCode);
}

export const dictionaryRecords = listEngine<DictionaryForm, Dictionary>(dictionaryTable, {
  async beforeSave(call, form, stored) {
    if (stored && form.dictCode !== stored.dictCode) await changeCode(call, stored, form.dictCode);
    announceDictionary(call, form.dictCode);
    return form;
  },

  /** The database deletes the items with their dictionary. Nobody may add one meanwhile. */
  async beforeDelete(call, stored) {
    call.runAlone();
    await refuseIfOffered(call, stored);
    const items = await itemsOf(call.db, stored.id);
    for (const item of items) call.record('dictionary-items', item.id, { before: formOf(itemForm, item) });
    announceDictionary(call, stored.dictCode);
    return items.map(({ id }) => id);
  },
});
