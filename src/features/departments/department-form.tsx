import { useMemo } from 'react';
import type { DepartmentForm as Form } from '#contract/departments';
import { rootId, subtree } from '#contract/tree';
import { departmentChoices } from '@/fields/department-picker';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { PickerField } from '@/manage/fields';
import { isDoomed } from '@/manage/table/row-controls';
import { useRecordForm } from '@/manage/use-record-form';
import { DescribedDrawer } from '@/records/described-drawer';
import { FieldInputs } from '@/records/field-inputs';
import { useDepartments, useMayUseTopLevel } from '@/sync/options/departments';
import { messages } from './messages';
import { departments } from './queries';

export function DepartmentForm(props: FormProps<Form>) {
  const t = useText(messages);
  const record = useRecordForm(departments, props);
  const known = useDepartments();
  const { id, values } = props.draft;
  const mayUseTop = useMayUseTopLevel();

  const parents = useMemo(() => {
    const own = subtree(known.rows, id);
    const offered = departmentChoices(
      known,
      (unit) => unit.id === values.parentId || !(own.has(unit.id) || isDoomed(unit)),
    );
    const offersTop = mayUseTop || values.parentId === rootId;
    return offersTop ? [{ value: rootId, label: t('topLevel') }, ...offered] : offered;
  }, [known, id, values.parentId, mayUseTop, t]);

  return (
    <DescribedDrawer collection={departments} record={record}>
      <FieldInputs instead={{ parentId: <PickerField {...record.field('parentId')} options={parents} /> }} />
    </DescribedDrawer>
  );
}
