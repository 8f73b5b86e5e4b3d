import { type Dictionary, type DictionaryForm, dictionaryList, valueProblem } from '#contract/dictionaries';
import { itemForm } from '#contract/dictionary-items';
import { formOf } from '../../db/merge';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import { listEngine } from '../../records/engine';
import { listTable } from '../../records/table';
import { invalidField } from '../../refusal';
import { announceDictionary, itemTable } from '../dictionary-items/store';

export const dictionaryTable = listTable<Dictionary>(dictionaryList);

const itemsOf = (db: Db, id: string) => itemTable.all(db).where('dictId', '=', id).execute();

/** Items are checked against their dictionary's code, and their rows carry it. */
async function changeCode(tx: Tx, stored: Dictionary, dictCode: string) {
  tx.runAlone();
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
    const items = await itemsOf(call.db, stored.id);
    for (const item of items) call.record('dictionary-items', item.id, { before: formOf(itemForm, item) });
    announceDictionary(call, stored.dictCode);
    return items.map(({ id }) => id);
  },
});
