import { userList } from '#contract/users';
import type { Tx } from '../../db/transaction';
import { columnsOf } from '../../records/columns';

/** A user's row has a copy of their department's name, to sort by. This renews it, and makes devices fetch them again. */
export async function copyDepartmentName(tx: Tx, deptId: string, deptName: string) {
  const members = await tx.db
    .updateTable('users')
    .set(columnsOf(userList.allFields, { deptName }))
    .where('deptId', '=', deptId)
    .returning('id')
    .execute();
  const ids = members.map((member) => member.id);
  tx.stamp('users', ids);
  tx.stamp('people', ids);
}
