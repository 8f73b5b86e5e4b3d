import { holds } from '#contract/permissions';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { filesOfType } from '#contract/sheets/list-files';
import type { Db } from '../db/schema';
import { exportRoute } from '../exports/list-export';
import { merging, namedRecords, ordinaryWrite, read, removing, type Route } from '../http/route';
import type { Actor } from '../identity/actor';
import { recordImporter } from '../imports/record-importer';
import { importRoutes } from '../imports/routes';
import { getRecord, presentRecords, recordPage, syncRecords } from '../record-types/reads';
import { valuesIn, valuesOf } from '../record-types/store';
import { recordSummary } from '../record-types/summary';
import { timelineOf } from '../record-types/timeline';
import { latestTypes } from '../record-types/types';
import { assignRecord, takeStep } from '../record-types/workflow';
import {
  addComment,
  createRecord,
  removeRecord,
  type RuledType,
  type TypeRules,
  updateRecord,
} from '../record-types/writes';
import { creatingLater } from '../records/routes';
import type { ListQuery } from '../records/table';
import { archiveRoute } from './archive';
import { forEachType } from './for-each-type';
import { exportedRecords, importedRecords } from './sheets';

/** The calls of one type. Its writes run beside others, each holding the records that it names. */
function routesOf(type: RuledType): Route[] {
  const { api } = type;
  const named = namedRecords(type.resource);
  const files = filesOfType(type);
  return [
    read(api.page, (call) => recordPage(call, type, call.query as ListQuery)),
    read(api.summary, (call) => recordSummary(call, type, call.query)),
    read(api.sync, (call) => syncRecords(call, type, call.query)),
    read(api.get, async (call) => {
      const [row] = await presentRecords(call, type, [await getRecord(call, type, call.params.id)]);
      return row as RecordRow;
    }),
    read(api.form, async (call) => {
      const record = await getRecord(call, type, call.params.id, ['edit']);
      return { ...valuesIn(valuesOf(type, record), type.fields), id: record.id };
    }),
    read(api.timeline, async (call) => {
      const { id } = await getRecord(call, type, call.params.id);
      return timelineOf(call, type, id, call.query.before);
    }),
    ordinaryWrite(creatingLater(api.create), named, (call) => createRecord(call, type, call.body)),
    ordinaryWrite(merging(api.update), named, (call) => updateRecord(call, type, call.params.id, call.body)),
    ordinaryWrite(api.remove, named, (call) =>
      removing(call, (id, base) => removeRecord(call, type, id, base)),
    ),
    ordinaryWrite(api.assign, named, (call) => assignRecord(call, type, call.params.id, call.body)),
    ordinaryWrite(api.step, named, (call) =>
      takeStep(call, type, call.params.id, call.params.step, call.body),
    ),
    ordinaryWrite(api.comment, named, (call) => addComment(call, type, call.params.id, call.body)),
    ...importRoutes(files, () => recordImporter(importedRecords(type), files)),
    exportRoute(files, (call) => exportedRecords(call, type)),
    archiveRoute(type),
  ];
}

/** The calls of every record type. `rules` are those of coded modules, by key. */
export const recordRoutes = (rules: ReadonlyMap<string, TypeRules | undefined>) =>
  forEachType((type: RecordType) => routesOf({ ...type, rules: rules.get(type.key) }));

/** By resource, the calls of each type that the actor may list, for the OpenAPI document. */
export async function routesOfTypes(db: Db, actor: Actor) {
  const listed = (await latestTypes(db)).filter(({ access }) => holds(actor, access));
  return Object.fromEntries(listed.map((type) => [type.resource, routesOf(type)]));
}
