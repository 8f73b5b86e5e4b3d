import { type DepartmentForm, departmentForm, departmentList } from '#contract/departments';
import { subtree } from '#contract/tree';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, refuseUnseenChanges, sameForm } from '../../db/merge';
import type { Db } from '../../db/schema';
import type { WriteCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { stampRecordsNaming } from '../../record-types/lasting-names';
import { mergeEdit } from '../../records/forms';
import { stampRecordsOf } from '../../records/scope';
import { forbidden, notFound, ruleBroken } from '../../refusal';
import { departmentAndBelow } from '../access/scope';
import { copyDepartmentName } from './members';
import { checkPlacement, noteMove } from './placement';
import {
  departmentLinks,
  departmentTable,
  findDepartment,
  insertDepartment,
  removeDepartments,
  visibleDepartments,
} from './store';

export async function getDepartment(db: Db, actor: Actor, id: string) {
  const department = await findDepartment(db, actor, id);
  if (!department) throw notFound({ en: 'This department no longer exists', zh: '该部门已不存在' });
  return department;
}

export async function createDepartment(
  call: WriteCall,
  wantedId: string | null | undefined,
  form: DepartmentForm,
) {
  const id = await claimId(call.db, 'departments', wantedId);
  await checkPlacement(call, id, form.parentId);
  await departmentTable.refuseTaken(call, id, form);
  await insertDepartment(call, id, form, call.actor.id);
  return { id };
}

export async function updateDepartment(call: WriteCall, id: string, edit: Edit) {
  const stored = await getDepartment(call.db, call.actor, id);
  const form = mergeEdit(departmentList, stored, edit);
  if (sameForm(form, stored)) return { id };

  if (form.parentId !== stored.parentId) {
    await checkPlacement(call, id, form.parentId);
    await noteMove(call, stored.parentId, form.parentId);
  }
  await departmentTable.refuseTaken(call, id, form, stored);
  await departmentTable.update(call, id, form);
  if (form.name !== stored.name) {
    await copyDepartmentName(call, id, form.name);
    await stampRecordsNaming(call, 'departments', id);
  }
  call.record('departments', id, { before: formOf(departmentForm, stored), after: form });
  call.stamp('department-options', [id]);
  return { id };
}

export async function deleteDepartment(call: WriteCall, id: string, base: Fields | undefined) {
  const { db, actor } = call;
  const stored = await findDepartment(db, actor, id);
  if (!stored) return;

  const doomed = await visibleDepartments(db, actor).where('id', 'in', departmentAndBelow(id)).execute();
  if (doomed.length < subtree(await departmentLinks(db), id).size) {
    throw forbidden({
      en: `${stored.name} has sub-departments outside your data scope`,
      zh: `“${stored.name}”有超出你数据权限的下级部门`,
    });
  }
  const descendants = doomed.map((department) => department.id).filter((other) => other !== id);
  refuseUnseenChanges(departmentForm, stored, base, descendants);

  const member = await db
    .selectFrom('users')
    .select('deptName')
    .where('deptId', 'in', departmentAndBelow(id))
    .limit(1)
    .executeTakeFirst();
  if (member) {
    throw ruleBroken({
      en: `${member.deptName} still has people. Move them to another department first`,
      zh: `“${member.deptName}”下仍有用户，请先将他们移到其他部门`,
    });
  }

  // Their notices and records leave the scope of the departments above.
  await stampRecordsOf(call, departmentAndBelow(id));
  await removeDepartments(call, id);
  for (const gone of doomed) call.record('departments', gone.id, { before: formOf(departmentForm, gone) });
}
