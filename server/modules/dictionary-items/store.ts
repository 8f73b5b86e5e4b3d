import type { Item, ItemForm, ItemQuery, Term } from '#contract/dictionary-items';
import type { Page } from '#contract/lists';
import { selectPage } from '../../db/paging';
import { byPinyin, pinyinOrNull, presentNamed } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { foldedOrNull, mentions } from '../../db/text';
import { createdAt } from '../../db/times';
import type { Tx } from '../../db/transaction';

export const allItems = (db: Db) =>
  db
    .selectFrom('dictionaryItems')
    .select(['id', 'dictId', 'label', 'labelPinyin', 'labelEn', 'value', 'tagType', 'sort', 'status'])
    .select(['createTime', 'updateTime'])
    .select((item) =>
      item
        .selectFrom('dictionaries')
        .select('dictCode')
        .whereRef('dictionaries.id', '=', 'dictionaryItems.dictId')
        .$asScalar()
        .$notNull()
        .as('dictCode'),
    );

/** The dictionary with this id or, failing that, this code. */
export const dictionaryNamed = (db: Db, idOrCode: string) =>
  db
    .selectFrom('dictionaries')
    .where((row) => row.or([row('dictionaries.id', '=', idOrCode), row('dictCode', '=', idOrCode)]))
    .orderBy((row) => row('dictionaries.id', '=', idOrCode), 'desc')
    .limit(1);

export async function itemPage(db: Db, dictCode: string, query: ItemQuery): Promise<Page<Item>> {
  const texts = { label: 'labelFold', labelEn: 'labelEnFold', value: 'valueFold' };
  let rows = allItems(db)
    .where('dictId', '=', dictionaryNamed(db, dictCode).select('dictionaries.id'))
    .where(mentions(Object.values(texts), query.keywords, ['labelPinyin']));
  if (query.status !== undefined) rows = rows.where('status', '=', query.status);
  const { list, total } = await selectPage(rows, query, {
    unsorted: ['sort', 'ASC'],
    emptyLast: { ...texts, label: byPinyin('label') },
  });
  return { list: list.map(presentNamed), total };
}

export const termsOf = (db: Db, dictCode: string): Promise<Term[]> =>
  db
    .selectFrom('dictionaryItems')
    .select(['id', 'value', 'label', 'labelEn', 'tagType', 'sort'])
    .where(
      'dictId',
      '=',
      dictionaryNamed(db, dictCode).select('dictionaries.id').where('dictionaries.status', '=', 1),
    )
    .where('status', '=', 1)
    .orderBy('sort')
    .orderBy('id')
    .execute();

const columnsOf = (form: ItemForm) => ({
  ...form,
  labelFold: foldedOrNull(form.label),
  labelPinyin: pinyinOrNull(form.label),
  labelEnFold: foldedOrNull(form.labelEn),
  valueFold: foldedOrNull(form.value),
});

export async function insertItem(tx: Tx, id: string, dictId: string, form: ItemForm) {
  await tx.db
    .insertInto('dictionaryItems')
    .values({ id, dictId, ...columnsOf(form), ...createdAt(tx.now) })
    .execute();
  tx.record('dictionary-items', id, { after: form });
}

export async function storeItem({ db, now }: Tx, id: string, form: ItemForm) {
  await db
    .updateTable('dictionaryItems')
    .set({ ...columnsOf(form), updateTime: now })
    .where('id', '=', id)
    .execute();
}

/** Tells open consoles to reload this dictionary's labels. */
export const announceDictionary = (tx: Tx, dictCode: string) =>
  tx.publish({ type: 'dictionary', dictCode, timestamp: tx.now });
