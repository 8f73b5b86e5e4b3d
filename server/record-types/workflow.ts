import * as z from 'zod/mini';
import { isAsked, isEmpty, type Values } from '#contract/fields/values';
import { inSentence, wordingOf } from '#contract/language';
import { fieldOf } from '#contract/records/list';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { stateOf, type Step } from '#contract/records/workflow';
import { pushWork } from '../db/deliveries';
import { ConflictRefusal, refuseUnseenChanges } from '../db/merge';
import type { WriteCall } from '../http/route';
import { authorize, personOf } from '../identity/actor';
import { personBehind } from '../identity/api-keys';
import { holdersAmong } from '../modules/access/grants';
import { checkReferences } from '../records/references';
import { forbidden, invalidField, ruleBroken } from '../refusal';
import { getRecord } from './reads';
import { everyField, type StoredRecord, updateColumns, valuesIn, valuesOf } from './store';
import { hasEvent, noteEvent } from './timeline';

const stateName = ({ workflow }: RecordType, { state }: StoredRecord) =>
  wordingOf(stateOf(workflow, state)?.label ?? { en: '' });

export function refuseLocked(type: RecordType, record: StoredRecord) {
  if (!stateOf(type.workflow, record.state)?.locked) return;
  const [noun, state] = [wordingOf(type.noun), stateName(type, record)];
  throw ruleBroken({
    en: `This ${noun.en} cannot be changed in the state ${state.en}`,
    zh: `该${noun.zh}处于“${state.zh}”状态，不能修改`,
  });
}

/**
 * A conflict if the record's state or form is no longer as `base` says that its author saw it. A form that lacks a
 * field is from a version without it, and whatever a colleague has put there is unseen.
 */
export function refuseUnseen(type: RecordType, record: StoredRecord, base: Values = {}) {
  const hasForm = everyField(type).some(({ id }) => id in base);
  refuseUnseenChanges(
    z.extend(type.form, { state: z.unknown() }),
    { ...valuesOf(type, record), state: record.state },
    { ...(hasForm && valuesIn({}, type.fields)), ...base },
  );
}

/** Refuses someone who could not be picked, or who would never see the record. */
export async function checkAssignee({ db, actor }: WriteCall, type: RecordType, assigneeId: string | null) {
  if (!type.workflow)
    throw invalidField('assigneeId', { en: 'This type has no workflow', zh: '该记录类型没有启用流程' });
  authorize(actor, type.permission('assign'));
  await checkReferences(db, actor, [fieldOf(type, 'assigneeId')], { assigneeId });
  if (assigneeId === null || (await holdersAmong(db, type.access, [assigneeId])).length > 0) return;
  const name = wordingOf(type.name);
  throw invalidField('assigneeId', {
    en: `This person has no role that may see ${inSentence(name.en)}`,
    zh: `此人没有查看${name.zh}的权限`,
  });
}

export async function assignRecord(
  call: WriteCall,
  type: RecordType,
  id: string,
  { assigneeId, base }: { assigneeId: string | null; base?: Values | undefined },
) {
  const record = await getRecord(call, type, id, ['assign']);
  const before = { assigneeId: record.assigneeId };
  if (assigneeId === before.assigneeId) return null;
  if (base && 'assigneeId' in base && base.assigneeId !== before.assigneeId)
    throw new ConflictRefusal({ current: before, conflicts: ['assigneeId'] });
  refuseLocked(type, record);
  await checkAssignee(call, type, assigneeId);
  await updateColumns(call, id, { assigneeId });
  await noteEvent(call, id, { kind: 'assigned', before, after: { assigneeId } });
  call.record(type.resource, id, { before, after: { assigneeId } });
  pushWork(call, assigneeId, { kind: 'assigned', typeKey: type.key, id });
  return null;
}

async function checkStep(
  { db, actor }: WriteCall,
  type: RecordType,
  record: StoredRecord,
  step: Step,
  reason: string,
) {
  const [label, state] = [wordingOf(step.label), stateName(type, record)];
  if (!step.from.includes(record.state ?? ''))
    throw ruleBroken({
      en: `“${label.en}” is not a step from the state ${state.en}`,
      zh: `“${state.zh}”状态下不能${label.zh}`,
    });
  if (step.notAuthor && (await personBehind(db, record.createBy)) === personOf(actor))
    throw forbidden({
      en: `“${label.en}” is for someone other than its author`,
      zh: `不能对自己创建的记录执行“${label.zh}”`,
    });
  if (step.needsReason && !reason) throw invalidField('reason', { en: 'Say why', zh: '请填写原因' });
  const values = valuesOf(type, record);
  const required = type.fields.filter((field) => step.requires?.includes(field.id) && isAsked(field, values));
  // To require a yes or no is to require a yes.
  const lacking = required.find(({ id }) => isEmpty(values[id]) || values[id] === false);
  if (!lacking) return;
  const field = wordingOf(lacking.label);
  throw invalidField(lacking.id, {
    en: `Fill in ${inSentence(field.en)} before “${label.en}”`,
    zh: `请先填写${field.zh}，再${label.zh}`,
  });
}

interface Taking {
  id?: string | null | undefined;
  reason?: string | undefined;
  base?: Values | undefined;
}

/** A step is a matter of rights, so it goes by the latest workflow, whichever its taker saw. */
export async function takeStep(
  call: WriteCall,
  type: RecordType,
  id: string,
  stepId: string,
  taking: Taking,
) {
  const { actor, now } = call;
  const step = type.workflow?.steps.find((one) => one.id === stepId);
  if (!step) throw ruleBroken({ en: 'The workflow has no such step', zh: '流程中没有这个步骤' });
  authorize(actor, type.permission(step.id));
  // A conflict tells the record's values, so its taker must also see it.
  const record = await getRecord(call, type, id, ['query', step.id]);
  if (await hasEvent(call.db, id, taking.id)) return null;
  refuseUnseen(type, record, taking.base);
  const { reason = '' } = taking;
  await checkStep(call, type, record, step, reason);

  const lastStep: RecordRow['lastStep'] = {
    step: step.id,
    reason,
    by: actor.id,
    time: new Date(now).toISOString(),
  };
  await updateColumns(call, id, { state: step.to, lastStep: JSON.stringify(lastStep) });
  const [before, after] = [{ state: record.state }, { state: step.to }];
  await noteEvent(call, id, { id: taking.id, kind: 'step', step: step.id, text: reason, before, after });
  call.record(type.resource, id, { before, after: { ...after, ...(reason && { 'step.reason': reason }) } });
  if (step.needsReason)
    pushWork(call, record.assigneeId ?? record.createBy, { kind: 'returned', typeKey: type.key, id });
  return null;
}
