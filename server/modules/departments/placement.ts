import { limits } from '#contract/limits';
import { dataScopes } from '#contract/roles';
import { lineage, rootId } from '#contract/tree';
import { refuseBrokenTree } from '../../db/tree';
import type { WriteCall } from '../../http/route';
import { invalidField } from '../../refusal';
import { outsideScope } from '../access/scope';
import { departmentLinks, findDepartment, linksAround } from './store';

/** Refuses a parent that is missing or out of scope, or that would make the tree a loop or too deep. */
export async function checkPlacement({ db, actor }: WriteCall, id: string, parentId: string) {
  // Someone who sees one department would not see what they put below it.
  const blindBelow = actor.dataScope === dataScopes.department;
  if (blindBelow || (parentId === rootId && actor.dataScope !== dataScopes.everything)) {
    throw outsideScope('parentId');
  }
  if (parentId !== rootId && parentId !== id && !(await findDepartment(db, actor, parentId, 'parentId'))) {
    throw invalidField('parentId', { en: 'The parent department does not exist', zh: '上级部门不存在' });
  }

  refuseBrokenTree(
    await linksAround(db, { id, parentId }),
    { id, parentId },
    {
      loop: {
        en: 'A department cannot be placed under itself or one of its own sub-departments',
        zh: '不能将部门移到其自身或其下级部门之下',
      },
      tooDeep: {
        en: `Departments can be at most ${limits.treeDepth} levels deep`,
        zh: `部门层级最多 ${limits.treeDepth} 级`,
      },
    },
  );
}

/** A move changes what is seen from above its old place or its new one, though not from above both. */
export async function noteMove({ db, publish }: WriteCall, oldParentId: string, newParentId: string) {
  const links = await departmentLinks(db);
  const [left, joined] = [lineage(links, oldParentId), lineage(links, newParentId)];
  const affected = [...left, ...joined].filter((id) => left.includes(id) !== joined.includes(id));

  await db
    .updateTable('departments')
    .set((department) => ({ reachVersion: department('reachVersion', '+', 1) }))
    .where('id', 'in', affected)
    .execute();

  const managers = await db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .innerJoin('userRoles', 'userRoles.userId', 'users.id')
    .innerJoin('roles', 'roles.id', 'userRoles.roleId')
    .select('users.id')
    .distinct()
    .where('deptId', 'in', affected)
    .where('dataScope', '=', dataScopes.departmentAndBelow)
    .execute();
  for (const { id } of managers) publish({ type: 'rights', userId: id });
}
