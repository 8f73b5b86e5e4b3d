import type { DepartmentField } from '#contract/fields/department';
import { DepartmentPicker } from './department-picker';
import { referenceControls } from './reference';

export const departmentControls = referenceControls<DepartmentField>(({ field, ...picker }) => (
  <DepartmentPicker {...picker} among={field.among} />
));
