import type { Dictionary, DictionaryForm, DictionaryQuery } from '#contract/dictionaries';
import type { Page } from '#contract/lists';
import { selectPage } from '../../db/paging';
import { byPinyin, pinyinOrNull, presentNamed } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { foldedOrNull, mentions } from '../../db/text';
import { createdAt } from '../../db/times';
import type { Tx } from '../../db/transaction';

export const allDictionaries = (db: Db) =>
  db
    .selectFrom('dictionaries')
    .select([
      'id',
      'name',
      'namePinyin',
      'nameEn',
      'dictCode',
      'status',
      'remark',
      'createTime',
      'updateTime',
    ]);

export async function dictionaryPage(db: Db, query: DictionaryQuery): Promise<Page<Dictionary>> {
  const texts = { name: 'nameFold', nameEn: 'nameEnFold', dictCode: 'dictCodeFold' };
  let rows = allDictionaries(db).where(mentions(Object.values(texts), query.keywords, ['namePinyin']));
  if (query.status !== undefined) rows = rows.where('status', '=', query.status);
  const { list, total } = await selectPage(rows, query, {
    unsorted: ['createTime', 'DESC'],
    emptyLast: { ...texts, name: byPinyin('name') },
  });
  return { list: list.map(presentNamed), total };
}

const columnsOf = (form: DictionaryForm) => ({
  ...form,
  nameFold: foldedOrNull(form.name),
  namePinyin: pinyinOrNull(form.name),
  nameEnFold: foldedOrNull(form.nameEn),
  dictCodeFold: foldedOrNull(form.dictCode),
});

export async function insertDictionary(tx: Tx, id: string, form: DictionaryForm) {
  await tx.db
    .insertInto('dictionaries')
    .values({ id, ...columnsOf(form), ...createdAt(tx.now) })
    .execute();
  tx.record('dictionaries', id, { after: form });
}

export async function storeDictionary({ db, now }: Tx, id: string, form: DictionaryForm) {
  await db
    .updateTable('dictionaries')
    .set({ ...columnsOf(form), updateTime: now })
    .where('id', '=', id)
    .execute();
}
