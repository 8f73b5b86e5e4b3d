import type { RecordType } from '#contract/records/record-type';
import { foldedOrNull } from '../db/text';
import type { WriteCall } from '../http/route';
import { nameOf } from './names';
import { deleteRecord, type StoredRecord } from './store';

/** Takes a record out of its list. Its timeline and its files stay for as long as the bin holds it. */
export async function putInBin(call: WriteCall, type: RecordType, record: StoredRecord) {
  const { db, actor, now } = call;
  const { id, createBy, assigneeId, deptId } = record;
  const former = { resource: type.resource, id, createBy, assigneeId, deptId, deleteTime: now };
  const name = nameOf(type, record);
  const kept = { name, nameFold: foldedOrNull(name), deleteBy: actor.id, content: JSON.stringify(record) };
  await db
    .insertInto('bin')
    .values({ ...former, ...kept })
    .execute();
  // The log goes on showing its values to the same readers, after the bin has let go of it.
  await db.insertInto('formerRecords').values(former).execute();
  await deleteRecord(call, type, id);
}
