import { Box } from '@chakra-ui/react';
import { useState } from 'react';
import { useFormContext } from 'react-hook-form';
import { type ChoiceField as Field, optionOf } from '#contract/fields/choice';
import { itemsOf, textOf } from '#contract/fields/values';
import { say } from '#contract/language';
import { useLanguage, useText } from '@/i18n/messages';
import { ChoiceField, PickerField, searchOptions, SetField } from '@/manage/fields';
import { ChoiceFilter } from '@/manage/filters';
import { TermTag } from '@/manage/term-tag';
import { useDictionary } from '@/sync/options/use-dictionary';
import { Picker } from '@/ui/picker';
import type { CellProps, Controls, FilterProps, InputProps } from './controls';
import { messages } from './messages';
import { PickedSet } from './picked-set';

/** More than this are found by typing. */
const mostInView = 8;
/** Likewise for checkboxes, and for a filter's menu. */
const mostListed = 20;

/** A field's own options, or the items that its dictionary has now. */
function useOptions(field: Field, { withArchived = false } = {}) {
  const language = useLanguage();
  const { labels } = useDictionary(field.dictionary);
  const own = field.options
    ?.filter(({ archived }) => withArchived || !archived)
    .map(({ value, label }) => ({
      value: String(value),
      label: say(label, language),
    }));
  return own ?? labels.map(({ value, label }) => ({ value, label }));
}

function Input({ field, ...bound }: InputProps<Field>) {
  const t = useText(messages);
  const offered = useOptions(field);
  // A value that has been withdrawn since it was chosen still shows, so that saving does not keep it unseen.
  const { getValues } = useFormContext();
  const [held] = useState(() => itemsOf(getValues(bound.name)).map(String));
  const withdrawn = held.filter((value) => !offered.some((option) => option.value === value));
  const options = [
    ...offered,
    ...withdrawn.map((value) => ({
      value,
      label: say(optionOf(field, value)?.label ?? { en: value }, bound.reader.language),
    })),
  ];
  if (field.multiple && options.length > mostListed)
    return (
      <PickedSet {...bound} nameOf={(value) => textOf(field, value, bound.reader)}>
        {(adding) => <Picker {...adding} options={offered} search={searchOptions} />}
      </PickedSet>
    );
  if (field.multiple) return <SetField {...bound} options={options} />;

  const all = field.required || optionOf(field, '') ? options : [...options, { value: '', label: t('none') }];
  return options.length > mostInView ? (
    <PickerField {...bound} options={all} />
  ) : (
    <ChoiceField {...bound} options={all} />
  );
}

function Cell({ field, value, children }: CellProps<Field, string | number>) {
  const term = useDictionary(field.dictionary).find(value);
  return <TermTag term={term ?? { label: children, tagType: optionOf(field, value)?.tone }} />;
}

function Filter({ field, ...filter }: FilterProps<Field>) {
  const options = useOptions(field, { withArchived: true }).filter(({ value }) => value !== '');
  if (options.length <= mostListed) return <ChoiceFilter {...filter} options={options} />;
  const { label, value = null, onChange } = filter;
  return (
    <Box w={{ base: 'full', sm: '12rem' }}>
      <Picker
        {...{ options, value, onChange }}
        aria-label={label}
        placeholder={label}
        search={searchOptions}
        onClear={() => onChange(undefined)}
      />
    </Box>
  );
}

export const choiceControls: Controls<Field, string | number> = { Input, Cell, Filter };
