import type { Among, FieldBase, Kind, Repeatable } from './kind';
import { referring } from './link';

/** The id of a department. */
export interface DepartmentField extends FieldBase, Repeatable {
  kind: 'department';
  default?: 'mine';
  among?: Among;
}

export const departmentKind: Kind<DepartmentField, string> = {
  ...referring(() => 'departments'),
  resolveDefault: (field, author) => field.default && author.deptId,
  filter: 'below',
};
