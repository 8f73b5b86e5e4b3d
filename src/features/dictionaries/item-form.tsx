import { type ItemForm as Form, tagTypes } from '#contract/dictionary-items';
import { serverHas } from '@/api/features';
import { useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, StatusField, TextField } from '@/manage/fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { TermTag } from '@/manage/term-tag';
import { useRecordForm } from '@/manage/use-record-form';
import { dictionaryMessages, itemMessages } from './messages';
import { items } from './queries';

export function ItemForm(props: FormProps<Form>) {
  const t = useText(itemMessages);
  const englishHint = useText(dictionaryMessages)('englishHint');
  const record = useRecordForm(items, props);
  const colours = tagTypes.map((tagType) => ({
    value: tagType,
    label: <TermTag term={{ label: t(tagType || 'plain'), tagType }} />,
  }));

  return (
    <RecordDrawer record={record}>
      <TextField {...record.field('label')} required />
      {serverHas('english-text') && <TextField {...record.field('labelEn')} hint={englishHint} />}
      <TextField {...record.field('value')} required autoCapitalize="none" hint={t('valueHint')} />
      <ChoiceField {...record.field('tagType')} options={colours} />
      <TextField {...record.field('sort')} inputMode="numeric" />
      <StatusField {...record.field('status')} />
    </RecordDrawer>
  );
}
