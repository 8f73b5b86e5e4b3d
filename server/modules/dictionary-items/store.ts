import { type Item, itemList, type Term } from '#contract/dictionary-items';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import { listTable } from '../../records/table';

export const itemTable = listTable<Item, 'dictionaryItems'>(itemList, {
  uniqueWithin: 'dictId',
  selectMore: (items) =>
    items
      .select('dictId')
      .select((item) =>
        item
          .selectFrom('dictionaries')
          .select('dictCode')
          .whereRef('dictionaries.id', '=', 'dictionaryItems.dictId')
          .as('dictCode'),
      ),
});

/** The dictionary with this id or, failing that, this code. */
export const dictionaryNamed = (db: Db, idOrCode: string) =>
  db
    .selectFrom('dictionaries')
    .where((row) => row.or([row('dictionaries.id', '=', idOrCode), row('dictCode', '=', idOrCode)]))
    .orderBy((row) => row('dictionaries.id', '=', idOrCode), 'desc')
    .limit(1);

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

/** Tells open consoles to reload this dictionary's labels. */
export const announceDictionary = (tx: Tx, dictCode: string) =>
  tx.publish({ type: 'dictionary', dictCode, timestamp: tx.now });
