import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { idField } from '#contract/sheets/list-files';
import { whereAll } from '../db/paging';
import type { ExportCall } from '../exports/list-export';
import { selectionOf } from '../exports/selection';
import type { ImportedList } from '../imports/record-importer';
import { idsWithText } from '../record-types/keys';
import { sorted } from '../record-types/order';
import { conditionsOf } from '../record-types/query';
import { presentRecords } from '../record-types/reads';
import { recordsById, recordsWithin } from '../record-types/store';
import { getType } from '../record-types/types';
import { createRecord, type RuledType, updateRecord } from '../record-types/writes';
import { readableBy } from '../records/scope';

/** What all the pages of a type's list hold, within the scope of the permission to export. */
export function recordsToExport({ db, actor, query }: ExportCall, type: RecordType) {
  const scope = readableBy(actor, type, { perm: type.permission('export') });
  const matching = whereAll(recordsWithin(db, type, scope), ...conditionsOf(db, type, query));
  return { matching, visible: recordsById(db, type, scope) };
}

export function exportedRecords(call: ExportCall, type: RecordType) {
  const { db, query } = call;
  const { visible, matching } = recordsToExport(call, type);
  return selectionOf(db, sorted(type, matching, query), async (ids) =>
    presentRecords(call, type, await visible.where('id', 'in', ids).execute()),
  );
}

/** A long import may outlast the version that it began with. Its rows are then saved as a device's would be. */
export function importedRecords(began: RuledType): ImportedList<RecordRow> {
  let latest = began;
  const typeVersion = began.version;
  return {
    async among(call, field, values) {
      const { db, actor } = call;
      latest = { ...(await getType(db, began.key)), rules: began.rules };
      if (values.length === 0) return [];
      const visible = recordsById(db, began, readableBy(actor, began));
      const ids = field === idField ? values : idsWithText(db, began, field, values);
      return presentRecords(call, began, await visible.where('id', 'in', ids).execute());
    },
    create: (call, body) => createRecord(call, latest, { ...body, typeVersion }),
    update: (call, { id }, form) => updateRecord(call, latest, id, { ...form, typeVersion }),
  };
}
