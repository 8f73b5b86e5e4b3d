import { useWatch } from 'react-hook-form';
import type { DictionaryForm as Form } from '#contract/dictionaries';
import type { FormProps } from '@/manage/collection';
import { useRecordForm } from '@/manage/use-record-form';
import { DescribedDrawer } from '@/records/described-drawer';
import { FieldInput, FieldInputs } from '@/records/field-inputs';
import { Warning } from '@/ui/warning';
import { dictionaries, usesOfDictionary } from './queries';

export function DictionaryForm(props: FormProps<Form>) {
  const record = useRecordForm(dictionaries, props);
  const { base } = props.draft;
  const [dictCode, status] = useWatch({ control: record.form.control, name: ['dictCode', 'status'] });
  // A radio button gives text, until the schema has read it.
  const takesAway = base && (dictCode.trim() !== base.dictCode || String(status) === '0');

  const statusWithWarning = (
    <>
      <FieldInput id="status" />
      {takesAway && <Warning lines={usesOfDictionary(base)} />}
    </>
  );

  return (
    <DescribedDrawer collection={dictionaries} record={record}>
      <FieldInputs instead={{ status: statusWithWarning }} />
    </DescribedDrawer>
  );
}
