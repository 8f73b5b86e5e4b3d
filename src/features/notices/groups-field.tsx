import { useFormContext } from 'react-hook-form';
import { DepartmentPicker } from '@/fields/department-picker';
import { PickedSet } from '@/fields/picked-set';
import { useText } from '@/i18n/messages';
import { type Bound, searchOptions } from '@/manage/fields';
import { Picker } from '@/ui/picker';
import { messages } from './messages';
import { useGroups } from './queries';

/** That nobody is chosen is said at the users' field, which must look again when a department or role is. */
function useRecheck() {
  const { trigger, getFieldState } = useFormContext();
  return () => {
    if (getFieldState('targetUserIds').invalid) void trigger('targetUserIds');
  };
}

export function DepartmentsField(bound: Bound) {
  const t = useText(messages);
  return (
    <PickedSet
      {...bound}
      onAdd={useRecheck()}
      hint={t('departmentsHint')}
      nameOf={useGroups().departmentName}
    >
      {(adding) => <DepartmentPicker {...adding} placeholder={t('addDepartment')} />}
    </PickedSet>
  );
}

export function RolesField(bound: Bound) {
  const t = useText(messages);
  const { roles, roleName } = useGroups();
  const offered = (chosen: readonly string[]) =>
    roles
      .filter(({ id, status }) => status === 1 && !chosen.includes(id))
      .map(({ id }) => ({ value: id, label: roleName(id) }));
  return (
    <PickedSet {...bound} onAdd={useRecheck()} hint={t('rolesHint')} nameOf={roleName}>
      {(adding, chosen) => (
        <Picker {...adding} options={offered(chosen)} search={searchOptions} placeholder={t('addRole')} />
      )}
    </PickedSet>
  );
}
