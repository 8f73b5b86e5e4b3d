import type { FormProps } from '@/manage/collection';
import { ChoiceField, TextField } from '@/manage/fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { useRecordForm } from '@/manage/use-record-form';
import { useDictionary } from '@/sync/options/use-dictionary';
import { type Details, profile } from './queries';

export function DetailsForm(props: FormProps<Details>) {
  const record = useRecordForm(profile, props);
  const genders = useDictionary('gender').labels;
  return (
    <RecordDrawer record={record}>
      <TextField {...record.field('nickname')} required />
      {genders.length > 0 && <ChoiceField {...record.field('gender')} options={genders} />}
    </RecordDrawer>
  );
}
