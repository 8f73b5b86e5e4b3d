import type { DictionaryForm as Form } from '#contract/dictionaries';
import { serverHas } from '@/api/features';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { LongTextField, StatusField, TextField } from '@/manage/fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { useRecordForm } from '@/manage/use-record-form';
import { dictionaryMessages } from './messages';
import { dictionaries } from './queries';

export function DictionaryForm(props: FormProps<Form>) {
  const t = useText(dictionaryMessages);
  const record = useRecordForm(dictionaries, props);

  return (
    <RecordDrawer record={record}>
      <TextField {...record.field('name')} required />
      {serverHas('english-text') && <TextField {...record.field('nameEn')} hint={t('englishHint')} />}
      <TextField {...record.field('dictCode')} required autoCapitalize="none" hint={t('codeHint')} />
      <StatusField {...record.field('status')} />
      <LongTextField {...record.field('remark')} />
    </RecordDrawer>
  );
}
