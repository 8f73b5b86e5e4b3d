import { useWatch } from 'react-hook-form';
import type { DictionaryForm as Form } from '#contract/dictionaries';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { LongTextField, StatusField, TextField } from '@/manage/fields';
import { NameFields } from '@/manage/name-fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { useRecordForm } from '@/manage/use-record-form';
import { Warning } from '@/ui/warning';
import { dictionaryMessages } from './messages';
import { dictionaries, usesOfDictionary } from './queries';

export function DictionaryForm(props: FormProps<Form>) {
  const t = useText(dictionaryMessages);
  const record = useRecordForm(dictionaries, props);
  const { base } = props.draft;
  const [dictCode, status] = useWatch({ control: record.form.control, name: ['dictCode', 'status'] });
  // A radio button gives text, until the schema has read it.
  const takesAway = base && (dictCode.trim() !== base.dictCode || String(status) === '0');

  return (
    <RecordDrawer record={record}>
      <NameFields main={record.field('name')} english={record.field('nameEn')} chineseLabel={t('nameZh')} />
      <TextField {...record.field('dictCode')} required autoCapitalize="none" hint={t('codeHint')} />
      <StatusField {...record.field('status')} />
      {takesAway && <Warning lines={usesOfDictionary(base)} />}
      <LongTextField {...record.field('remark')} />
    </RecordDrawer>
  );
}
