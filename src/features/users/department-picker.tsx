import { Box } from '@chakra-ui/react';
import { useMemo } from 'react';
import { departmentChoices } from '@/fields/department-picker';
import { useText } from '@/i18n/messages';
import { searchOptions } from '@/manage/fields';
import { manageMessages } from '@/manage/messages';
import { useDepartments } from '@/sync/options/departments';
import { Picker } from '@/ui/picker';
import { type DepartmentFilter, everyone } from './department-tree';
import { messages } from './messages';

/** The department filter, where there is no room for the tree. */
export function DepartmentPicker({ value = everyone, onChange }: DepartmentFilter) {
  const t = useText(messages);
  const departments = useDepartments();
  const options = useMemo(
    () => [{ value: everyone, label: t('allDepartments') }, ...departmentChoices(departments, () => true)],
    [departments, t],
  );
  return (
    <Box w={{ base: 'full', sm: '12rem' }}>
      <Picker
        aria-label={t('deptId')}
        options={options}
        value={value}
        search={searchOptions}
        fallbackLabel={manageMessages.t('unknown')}
        onChange={(id) => onChange(id === everyone ? undefined : id)}
      />
    </Box>
  );
}
