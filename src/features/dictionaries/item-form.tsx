import { useWatch } from 'react-hook-form';
import { cleanValue, valueProblem } from '#contract/dictionaries';
import { type ItemForm as Form, tagTypeField } from '#contract/dictionary-items';
import { say } from '#contract/language';
import { useLanguage } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField } from '@/manage/fields';
import { TermTag } from '@/manage/term-tag';
import { useRecordForm } from '@/manage/use-record-form';
import { DescribedDrawer } from '@/records/described-drawer';
import { FieldInputs } from '@/records/field-inputs';
import { Warning } from '@/ui/warning';
import { items, usesOfItems } from './queries';

export function ItemForm(props: FormProps<Form>) {
  const language = useLanguage();
  const record = useRecordForm(items, props);
  const { base, context } = props.draft;
  const [value, status] = useWatch({ control: record.form.control, name: ['value', 'status'] });
  // A radio button gives text, until the schema has read it.
  const takesAway = base && (value.trim() !== base.value || String(status) === '0');
  const colours = tagTypeField.options.map(({ value: tagType, label }) => ({
    value: tagType,
    label: <TermTag term={{ label: say(label, language), tagType }} />,
  }));

  // The server checks this too, but offline its answer would come hours later.
  const submit: typeof record.submit = async (values, options) => {
    if (values.value === base?.value) return record.submit(values, options);
    const dictCode = String(context.dictCode);
    const cleaned = cleanValue(dictCode, values.value);
    const problem = valueProblem(dictCode, cleaned);
    if (!problem) return record.submit({ ...values, value: cleaned }, options);
    record.form.setError('value', { message: say(problem, language) }, { shouldFocus: true });
  };

  return (
    <DescribedDrawer collection={items} record={{ ...record, submit }}>
      <FieldInputs instead={{ tagType: <ChoiceField {...record.field('tagType')} options={colours} /> }} />
      {takesAway && <Warning lines={usesOfItems(context.dictCode)} />}
    </DescribedDrawer>
  );
}
