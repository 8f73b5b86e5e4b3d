import { expressionBuilder } from 'kysely';
import { itemApi } from '#contract/dictionary-items';
import { itemFiles } from '#contract/item-files';
import { formOf } from '../../db/merge';
import type { Db, Tables } from '../../db/schema';
import { exportRoute, tableSelection } from '../../exports/list-export';
import { merging, namedRecords, ordinaryWrite, read, removing } from '../../http/route';
import { createItem, findItem, getItem, itemRecords } from './records';
import { dictionaryNamed, itemTable, termsOf } from './store';

const named = namedRecords('dictionary-items');
const item = expressionBuilder<Tables, 'dictionaryItems'>();
const isUnder = (db: Db, code: string) =>
  item('dictId', '=', dictionaryNamed(db, code).select('dictionaries.id'));

// The usual calls of a list, but each below the dictionary that its path names.
export const itemRoutes = [
  read(itemApi.page, (call) => itemRecords.page(call, call.query, isUnder(call.db, call.params.code))),
  exportRoute(itemFiles, (call) => tableSelection(call, itemTable, isUnder(call.db, call.params.code ?? ''))),
  read(itemApi.sync, (call) => itemRecords.sync(call, call.query)),
  read(itemApi.terms, ({ db, params }) => termsOf(db, params.code)),
  read(itemApi.form, async (call) => formOf(itemApi.form.result, await getItem(call, call.params))),

  ordinaryWrite(itemApi.create, named, (call) => createItem(call, call.params.code, call.body)),
  ordinaryWrite(merging(itemApi.update), named, async (call) =>
    itemRecords.update(call, await getItem(call, call.params), call.body),
  ),
  ordinaryWrite(itemApi.remove, named, (call) =>
    removing(call, async (id, base) =>
      itemRecords.remove(call, await findItem(call, { code: call.params.code, id }), base),
    ),
  ),
];
