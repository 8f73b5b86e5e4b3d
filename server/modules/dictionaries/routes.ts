import { dictionaryApi } from '#contract/dictionaries';
import { formOf } from '../../db/merge';
import { presentNamed } from '../../db/pinyin';
import { merging, namedRecords, ordinaryWrite, read, removing, write } from '../../http/route';
import { changesSince } from '../sync/changes-since';
import { createDictionary, deleteDictionary, getDictionary, updateDictionary } from './service';
import { allDictionaries, dictionaryPage } from './store';

const named = namedRecords('dictionaries');

export const dictionaryRoutes = [
  read(dictionaryApi.page, ({ db, query }) => dictionaryPage(db, query)),

  read(dictionaryApi.sync, ({ db, query }) =>
    changesSince(db, query, {
      resource: 'dictionaries',
      visible: allDictionaries(db),
      present: (rows) => rows.map(presentNamed),
    }),
  ),

  read(dictionaryApi.options, ({ db }) =>
    db
      .selectFrom('dictionaries')
      .select(['dictCode as value', 'name as label'])
      .where('status', '=', 1)
      .orderBy('dictCodeFold')
      .execute(),
  ),

  read(dictionaryApi.form, async ({ db, params }) =>
    formOf(dictionaryApi.form.result, await getDictionary(db, params.id)),
  ),

  ordinaryWrite(dictionaryApi.create, named, ({ body: { id, ...form }, ...tx }) =>
    createDictionary(tx, id, form),
  ),
  ordinaryWrite(merging(dictionaryApi.update), named, (call) =>
    updateDictionary(call, call.params.id, call.body),
  ),
  write(dictionaryApi.remove, (call) => removing(call, (id, base) => deleteDictionary(call, id, base))),
];
