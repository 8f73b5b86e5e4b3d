import { useWatch } from 'react-hook-form';
import { cleanValue, valueProblem } from '#contract/dictionaries';
import { type ItemForm as Form, tagTypes } from '#contract/dictionary-items';
import { say } from '#contract/language';
import { currentLanguage, useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, StatusField, TextField } from '@/manage/fields';
import { NameFields } from '@/manage/name-fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { TermTag } from '@/manage/term-tag';
import { useRecordForm } from '@/manage/use-record-form';
import { Warning } from '@/ui/warning';
import { itemMessages } from './messages';
import { items, usesOfItems } from './queries';

export function ItemForm(props: FormProps<Form>) {
  const t = useText(itemMessages);
  const record = useRecordForm(items, props);
  const { base, context } = props.draft;
  const [value, status] = useWatch({ control: record.form.control, name: ['value', 'status'] });
  // A radio button gives text, until the schema has read it.
  const takesAway = base && (value.trim() !== base.value || String(status) === '0');
  const colours = tagTypes.map((tagType) => ({
    value: tagType,
    label: <TermTag term={{ label: t(tagType || 'plain'), tagType }} />,
  }));

  // The server checks this too, but offline its answer would come hours later.
  const submit: typeof record.submit = async (values, options) => {
    if (values.value === base?.value) return record.submit(values, options);
    const dictCode = String(context.dictCode);
    const cleaned = cleanValue(dictCode, values.value);
    const problem = valueProblem(dictCode, cleaned);
    if (!problem) return record.submit({ ...values, value: cleaned }, options);
    record.form.setError('value', { message: say(problem, currentLanguage()) }, { shouldFocus: true });
  };

  return (
    <RecordDrawer record={{ ...record, submit }}>
      <NameFields
        main={record.field('label')}
        english={record.field('labelEn')}
        chineseLabel={t('labelZh')}
      />
      <TextField {...record.field('value')} required autoCapitalize="none" hint={t('valueHint')} />
      <ChoiceField {...record.field('tagType')} options={colours} />
      <TextField {...record.field('sort')} inputMode="numeric" />
      <StatusField {...record.field('status')} />
      {takesAway && <Warning lines={usesOfItems(context.dictCode)} />}
    </RecordDrawer>
  );
}
