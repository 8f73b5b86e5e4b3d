import { itemApi } from '#contract/dictionary-items';
import { formOf } from '../../db/merge';
import { presentNamed } from '../../db/pinyin';
import { merging, namedRecords, ordinaryWrite, read, removing } from '../../http/route';
import { changesSince } from '../sync/changes-since';
import { createItem, deleteItem, getItem, updateItem } from './service';
import { allItems, itemPage, termsOf } from './store';

const named = namedRecords('dictionary-items');

export const itemRoutes = [
  read(itemApi.page, ({ db, params, query }) => itemPage(db, params.code, query)),

  read(itemApi.sync, ({ db, query }) =>
    changesSince(db, query, {
      resource: 'dictionary-items',
      visible: allItems(db),
      present: (rows) => rows.map(presentNamed),
    }),
  ),

  read(itemApi.terms, ({ db, params }) => termsOf(db, params.code)),
  read(itemApi.form, async ({ db, params }) => formOf(itemApi.form.result, await getItem(db, params))),

  ordinaryWrite(itemApi.create, named, ({ params, body: { id, ...form }, ...tx }) =>
    createItem(tx, params.code, id, form),
  ),
  ordinaryWrite(merging(itemApi.update), named, (call) => updateItem(call, call.params, call.body)),
  ordinaryWrite(itemApi.remove, named, (call) =>
    removing(call, (id, base) => deleteItem(call, { code: call.params.code, id }, base)),
  ),
];
