import { v7 as uuid } from 'uuid';
import * as z from 'zod/mini';
import { id as idSchema } from '#contract/fields';
import type { Field } from '#contract/fields/kinds';
import type { Values } from '#contract/fields/values';
import { limits } from '#contract/limits';
import { excessOf } from '#contract/records/record-size';
import type { RecordType } from '#contract/records/record-type';
import { claimFiles } from '../attachments/claims';
import { claimId, idTaken } from '../db/changes';
import { pushWork } from '../db/deliveries';
import { type Edit, sameForm } from '../db/merge';
import { createdAt, withInstants } from '../db/times';
import type { WriteCall } from '../http/route';
import type { Rules } from '../records/engine';
import { checkReferences } from '../records/references';
import { invalidField, validated } from '../refusal';
import { putInBin } from './bin';
import { editedValues, newValues } from './forms';
import { stampLinksTo } from './names';
import { findRecord, getRecord } from './reads';
import { everyField, insertRecord, refuseTaken, updateColumns, updateValues, valuesOf } from './store';
import { hasEvent, noteEvent } from './timeline';
import { linkedTypes } from './types';
import { assignRecord, checkAssignee, refuseLocked, refuseUnseen } from './workflow';

/** What a coded module adds to its type on the server. */
export type TypeRules = Rules<Values, Values & { id: string }>;

export type RuledType = RecordType & { rules?: TypeRules | undefined };

const assignment = z.object({ assigneeId: z.nullish(idSchema) });

/** A row may be sent back as it was listed. To change what no form sets would otherwise seem to succeed. */
function refuseSettingFacts(sent: Values, found: Values) {
  const isSet = (fact: string) => sent[fact] !== undefined && sent[fact] !== found[fact];
  if (isSet('state'))
    throw invalidField('state', {
      en: 'A state is changed by taking a step',
      zh: '状态只能通过流程步骤改变',
    });
  const fact = ['number', 'createBy', 'deptId', 'createTime'].find(isSet);
  if (fact) throw invalidField(fact, { en: 'This is set by the server', zh: '该值由服务器设置' });
}

function refuseTooLarge(values: Values) {
  const excess = excessOf(values);
  if (!excess) return;
  const [size, most] = [excess.bytes, limits.recordBytes].map((bytes) => `${Math.ceil(bytes / 1000)} kB`);
  throw invalidField(excess.largest, {
    en: `This record’s texts come to ${size}, and it can hold ${most}`,
    zh: `这条记录的文字共 ${size}，最多可容纳 ${most}`,
  });
}

/** All that a record's values must pass beyond their own fields' checks. Returns those to store. */
async function settled(
  call: WriteCall,
  type: RuledType,
  id: string,
  { values, fields }: { values: Values; fields: readonly Field[] },
  before?: Values,
) {
  // Links are checked by the registry, which may lack a type that another node has saved.
  await linkedTypes(call.db, fields);
  await checkReferences(call.db, call.actor, fields, values, before);
  const ruled = { ...values, ...(await type.rules?.beforeSave?.(call, values, before && { ...before, id })) };
  refuseTooLarge(ruled);
  await refuseTaken(call, type, id, ruled, before);
  await claimFiles(call, {
    typeKey: type.key,
    recordId: id,
    fields: everyField(type).map((field) => fields.find((seen) => seen.id === field.id) ?? field),
    values: ruled,
    before,
  });
  return ruled;
}

/** All types share their tables, so an id that another type has, or had lately, is taken too. */
async function claimRecordId({ db, lock }: WriteCall, type: RecordType, wanted: unknown) {
  if (typeof wanted !== 'string' || !wanted) return uuid();
  await lock(`record ${wanted}`);
  const isUsed = await db
    .selectFrom('recordEvents')
    .select('id')
    .where('recordId', '=', wanted)
    .limit(1)
    .executeTakeFirst();
  if (isUsed) throw idTaken();
  return claimId(db, type.resource, wanted);
}

export async function createRecord(call: WriteCall, type: RuledType, body: Values) {
  const { actor, now } = call;
  const sent = await newValues(call, type, body);
  const state = type.workflow?.states[0]?.id ?? null;
  const owner = { createBy: actor.id, deptId: actor.deptId };
  refuseSettingFacts(body, { ...owner, state });
  const { assigneeId = null } = validated(assignment, body);
  if (assigneeId) await checkAssignee(call, type, assigneeId);
  const id = await claimRecordId(call, type, body.id);
  const values = await settled(call, type, id, sent);

  await insertRecord(
    call,
    type,
    { id, ...owner, assigneeId, state, lastStep: null, ...createdAt(now) },
    values,
  );
  await noteEvent(call, id, {
    kind: 'created',
    ...(assigneeId && { before: { assigneeId: null }, after: { assigneeId } }),
  });
  call.record(type.resource, id, { after: { ...values, ...(assigneeId && { assigneeId }) } });
  pushWork(call, assigneeId, { kind: 'assigned', typeKey: type.key, id });
  return { id };
}

export async function updateRecord(call: WriteCall, type: RuledType, id: string, edit: Edit) {
  const record = await getRecord(call, type, id, ['edit']);
  const found = { ...withInstants(record), ...edit.base };
  refuseSettingFacts(edit, found);
  const before = valuesOf(type, record);
  const merged = await editedValues(call, type, before, edit).catch((error: unknown) => {
    // There is no use in settling a conflict over what cannot be changed.
    refuseLocked(type, record);
    throw error;
  });
  const changesNothing = sameForm(merged.values, before);
  if (!changesNothing) refuseLocked(type, record);
  const after = changesNothing ? before : await settled(call, type, id, merged, before);
  // A module's rule may have put back what was there.
  if (!sameForm(after, before)) {
    await updateValues(call, type, id, after, before);
    await noteEvent(call, id, { kind: 'changed', before, after });
    if (after[type.titleField] !== before[type.titleField]) await stampLinksTo(call, type, id);
    call.record(type.resource, id, { before, after });
  }

  const { assigneeId = found.assigneeId } = validated(assignment, edit);
  return assigneeId === found.assigneeId
    ? null
    : assignRecord(call, type, id, { assigneeId, base: edit.base });
}

/** Deleting what is gone already is a success. `base` is the record as the delete's author saw it. */
export async function removeRecord(call: WriteCall, type: RuledType, id: string, base: Values | undefined) {
  // A conflict with `base` tells the record's values, so whoever sends one must also see it.
  const record = await findRecord(call, type, id, base ? ['query', 'delete'] : ['delete']);
  if (!record) return;
  refuseLocked(type, record);
  refuseUnseen(type, record, base);
  const before = valuesOf(type, record);
  await type.rules?.beforeDelete?.(call, { ...before, id });
  await putInBin(call, type, record);
  await noteEvent(call, id, { kind: 'deleted' });
  call.record(type.resource, id, { before });
}

/** Whoever sees a record may comment on it, in any state. */
export async function addComment(
  call: WriteCall,
  type: RecordType,
  id: string,
  comment: { id?: string | null | undefined; text: string },
) {
  await getRecord(call, type, id);
  if (comment.id && (await hasEvent(call.db, id, comment.id))) return { id: comment.id };
  // By this a device knows that its copy of the timeline is behind.
  await updateColumns(call, id);
  call.record(type.resource, id, { after: { 'comment.text': comment.text } });
  return { id: await noteEvent(call, id, { ...comment, kind: 'comment' }) };
}
