import type { RecordType } from '#contract/records/record-type';
import { stateOf } from '#contract/records/workflow';
import { noteBinned } from '../attachments/claims';
import type { WriteCall } from '../http/route';
import { keepInBin } from '../records/bin';
import { nameOf, stampLinksTo } from './names';
import { deleteRecord, insertRecord, refuseTaken, type StoredRecord, valuesOf } from './store';
import { noteEvent } from './timeline';

/** Takes a record out of its list. Its timeline and its files stay for as long as the bin holds it. */
export async function putInBin(
  call: WriteCall,
  type: RecordType,
  { texts: _texts, ...record }: StoredRecord,
) {
  const { id, createBy, assigneeId, deptId } = record;
  const owned = { resource: type.resource, id, createBy, assigneeId, deptId };
  await keepInBin(call, { ...owned, name: nameOf(type, record), code: type.numberOf(record) }, record);
  // The log goes on showing its values to the same readers, after the bin has let go of it.
  await call.db
    .insertInto('formerRecords')
    .values({ ...owned, deleteTime: call.now })
    .execute();
  await noteBinned(call, id);
  await deleteRecord(call, type, id);
  await stampLinksTo(call, type, id);
}

/** Puts a record back as it was, under its number. If its state has gone meanwhile, it starts in the first. */
export async function restoreRecord(call: WriteCall, type: RecordType, content: string) {
  const record = JSON.parse(content) as Omit<StoredRecord, 'texts'>;
  const { id } = record;
  const { workflow } = type;
  const values = valuesOf(type, record);
  await refuseTaken(call, type, id, values);
  const anew = {
    state: workflow?.states[0]?.id ?? null,
    lastStep: null,
    ...(!workflow && { assigneeId: null }),
  };
  await insertRecord(
    call,
    type,
    { ...record, ...(!stateOf(workflow, record.state) && anew), updateTime: call.now },
    values,
  );
  await call.db
    .deleteFrom('formerRecords')
    .where('resource', '=', type.resource)
    .where('id', '=', id)
    .execute();
  await stampLinksTo(call, type, id);
  await noteEvent(call, id, { kind: 'restored' });
  call.record(type.resource, id, { after: values });
}
