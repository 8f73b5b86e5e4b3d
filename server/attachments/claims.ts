import { type Field, kindOf } from '#contract/fields/kinds';
import { itemsOf, type Values } from '#contract/fields/values';
import { limits } from '#contract/limits';
import type { RecordRow } from '#contract/records/record-api';
import { batches } from '../db/batches';
import { countOf } from '../db/paging';
import type { Db } from '../db/schema';
import type { Tx } from '../db/transaction';
import type { WriteCall } from '../http/route';
import { invalidField } from '../refusal';
import { type Attachment, factsOf } from './store';

// Which record a file belongs to. That is settled by the write that first names it, before any of its bytes come.

const fileFieldsOf = (fields: readonly Field[]) => fields.filter((field) => kindOf(field).holdsFiles);

const idsIn = (fields: readonly Field[], values: Values) =>
  fields.flatMap(({ id }) => itemsOf(values[id]) as string[]);

const tooMany = (field: Field, most: number, what: { en: string; zh: string }) =>
  invalidField(field.id, { en: `${what.en} at most ${most} files`, zh: `${what.zh}最多 ${most} 个文件` });

interface Write {
  typeKey: string;
  recordId: string;
  /** All that the type ever had, each as the write's author saw it. */
  fields: readonly Field[];
  values: Values;
  before?: Values | undefined;
}

/** Makes the files that a write adds its record's, and its author's to upload. */
export async function claimFiles({ db, actor, now }: WriteCall, write: Write) {
  const { typeKey, recordId, values, before = {} } = write;
  const fields = fileFieldsOf(write.fields);
  for (const field of fields) {
    const had = idsIn([field], before);
    const added = idsIn([field], values).filter((id) => !had.includes(id));
    if (added.length === 0) continue;
    // Of what one person adds, so that two who each kept to it both keep their photos.
    if ('max' in field && field.max && added.length > field.max)
      throw tooMany(field, field.max, { en: 'This field takes', zh: '此字段' });
    if (idsIn(fields, values).length > limits.filesOfRecord)
      throw tooMany(field, limits.filesOfRecord, { en: 'A record holds', zh: '每条记录' });

    const claim = { typeKey, recordId, createBy: actor.id, createTime: now };
    await db
      .insertInto('attachments')
      .values(added.map((id) => ({ ...claim, id, isPicture: field.kind === 'files' ? 0 : 1 }) as const))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const ofRecord = db.selectFrom('attachments').where('recordId', '=', recordId);
    if ((await countOf(ofRecord.where('id', 'in', added))) < added.length)
      throw invalidField(field.id, { en: 'This file belongs to another record', zh: '该文件属于另一条记录' });
    if ((await countOf(ofRecord)) > limits.filesEverOfRecord)
      throw tooMany(field, limits.filesEverOfRecord, {
        en: 'With those that were removed, a record holds',
        zh: '包括已移除的在内，每条记录',
      });
  }
}

/** Gives each row that holds any files its `attachments`. */
export async function addAttachments(db: Db, fields: readonly Field[], rows: readonly RecordRow[]) {
  const holding = fileFieldsOf(fields);
  const found = new Map<string, Attachment>();
  for (const ids of batches(rows.flatMap((row) => idsIn(holding, row))))
    for (const file of await db.selectFrom('attachments').selectAll().where('id', 'in', ids).execute())
      found.set(file.id, file);
  for (const row of rows) {
    const files = idsIn(holding, row).flatMap((id) => found.get(id) ?? []);
    if (files.length > 0) row.attachments = Object.fromEntries(files.map((file) => [file.id, factsOf(file)]));
  }
}

/** Has the clean-up watch a deleted record's files, which stay for as long as the bin holds it. */
export const noteBinned = ({ db, now }: Tx, recordId: string) =>
  db.updateTable('attachments').set({ binTime: now }).where('recordId', '=', recordId).execute();
