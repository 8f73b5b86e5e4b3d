import { configApi } from '#contract/config';
import { formOf } from '../../db/merge';
import { presentNamed } from '../../db/pinyin';
import { merging, namedRecords, ordinaryWrite, read } from '../../http/route';
import { changesSince } from '../sync/changes-since';
import { createConfig, deleteConfig, getConfig, updateConfig } from './service';
import { allConfig, configPage } from './store';

const named = namedRecords('config');

export const configRoutes = [
  read(configApi.page, ({ db, query }) => configPage(db, query)),

  read(configApi.sync, ({ db, query }) =>
    changesSince(db, query, {
      resource: 'config',
      visible: allConfig(db),
      present: (rows) => rows.map(presentNamed),
    }),
  ),

  read(configApi.form, async ({ db, params }) =>
    formOf(configApi.form.result, await getConfig(db, params.id)),
  ),

  ordinaryWrite(configApi.create, named, ({ body: { id, ...form }, ...tx }) => createConfig(tx, id, form)),
  ordinaryWrite(merging(configApi.update), named, (call) => updateConfig(call, call.params.id, call.body)),
  ordinaryWrite(configApi.remove, named, (call) => deleteConfig(call, call.params.id, call.body.base)),
];
