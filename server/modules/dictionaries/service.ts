import { type DictionaryForm, dictionaryForm, valueProblem } from '#contract/dictionaries';
import { itemForm } from '#contract/dictionary-items';
import { fold } from '#contract/fold';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, merge, refuseUnseenChanges, sameForm } from '../../db/merge';
import type { Db } from '../../db/schema';
import { sameText } from '../../db/text';
import type { Tx } from '../../db/transaction';
import { invalidField, notFound } from '../../refusal';
import { allItems, announceDictionary } from '../dictionary-items/store';
import { allDictionaries, insertDictionary, storeDictionary } from './store';

const findDictionary = (db: Db, id: string) => allDictionaries(db).where('id', '=', id).executeTakeFirst();
const itemsOf = (db: Db, id: string) => allItems(db).where('dictId', '=', id).execute();

export async function getDictionary(db: Db, id: string) {
  const dictionary = await findDictionary(db, id);
  if (!dictionary) throw notFound({ en: 'This dictionary no longer exists', zh: '该字典已不存在' });
  return dictionary;
}

async function refuseTakenCode({ db, lock }: Tx, id: string, dictCode: string) {
  await lock(`dictionary code ${fold(dictCode)}`);
  if (
    await allDictionaries(db)
      .where(sameText('dictCodeFold', dictCode))
      .where('id', '!=', id)
      .executeTakeFirst()
  ) {
    throw invalidField('dictCode', { en: 'Another dictionary has this code', zh: '该字典编码已被使用' });
  }
}

export async function createDictionary(tx: Tx, wantedId: string | null | undefined, form: DictionaryForm) {
  const id = await claimId(tx.db, 'dictionaries', wantedId);
  await refuseTakenCode(tx, id, form.dictCode);
  await insertDictionary(tx, id, form);
  announceDictionary(tx, form.dictCode);
  return { id };
}

export async function updateDictionary(tx: Tx, id: string, edit: Edit) {
  const stored = await getDictionary(tx.db, id);
  const form = merge(dictionaryForm, stored, edit);
  if (sameForm(form, stored)) return null;

  if (form.dictCode !== stored.dictCode) {
    // Its items are checked against the code, and carry it.
    tx.runAlone();
    await refuseTakenCode(tx, id, form.dictCode);
  }
  await storeDictionary(tx, id, form);
  tx.record('dictionaries', id, { before: formOf(dictionaryForm, stored), after: form });
  if (form.dictCode !== stored.dictCode) {
    const items = await itemsOf(tx.db, id);
    const [problem] = items.flatMap(({ value }) => valueProblem(form.dictCode, value) ?? []);
    if (problem) throw invalidField('dictCode', problem);
    // The items' rows carry the code.
    tx.stamp(
      'dictionary-items',
      items.map((item) => item.id),
    );
    announceDictionary(tx, stored.dictCode);
  }
  announceDictionary(tx, form.dictCode);
  return null;
}

export async function deleteDictionary(tx: Tx, id: string, base: Fields | undefined) {
  const stored = await findDictionary(tx.db, id);
  if (!stored) return;
  const items = await itemsOf(tx.db, id);
  refuseUnseenChanges(
    dictionaryForm,
    stored,
    base,
    items.map((item) => item.id),
  );

  await tx.db.deleteFrom('dictionaries').where('id', '=', id).execute();
  tx.record('dictionaries', id, { before: formOf(dictionaryForm, stored) });
  for (const item of items) tx.record('dictionary-items', item.id, { before: formOf(itemForm, item) });
  announceDictionary(tx, stored.dictCode);
}
