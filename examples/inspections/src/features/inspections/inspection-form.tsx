import type { InspectionForm as Form } from '#contract/inspections';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, LongTextField, TextField } from '@/manage/fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { useRecordForm } from '@/manage/use-record-form';
import { inspections, resultOptions } from './queries';

export function InspectionForm(props: FormProps<Form>) {
  const record = useRecordForm(inspections, props);
  return (
    <RecordDrawer record={record}>
      <TextField {...record.field('equipment')} required />
      <ChoiceField {...record.field('result')} options={resultOptions()} />
      <LongTextField {...record.field('notes')} />
    </RecordDrawer>
  );
}
