import { pinyinOrNull } from '../../db/pinyin';
import { foldedOrNull } from '../../db/text';
import type { Tx } from '../../db/transaction';

/** The copy of a department's name on each member's row of `users`, by which that list is searched and sorted. */
export const departmentColumns = (deptName: string | null) => ({
  deptName,
  deptNameFold: foldedOrNull(deptName),
  deptNamePinyin: pinyinOrNull(deptName),
});

/** Writes a new name on the members' rows, and makes devices fetch them again. */
export async function copyDepartmentName(tx: Tx, deptId: string, deptName: string) {
  const members = await tx.db
    .updateTable('users')
    .set(departmentColumns(deptName))
    .where('deptId', '=', deptId)
    .returning('id')
    .execute();
  tx.stamp(
    'users',
    members.map((member) => member.id),
  );
}
