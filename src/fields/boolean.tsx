import { type BooleanField, no, yes } from '#contract/fields/boolean';
import { say } from '#contract/language';
import { useLanguage } from '@/i18n/messages';
import { FlagField } from '@/manage/fields';
import { ChoiceFilter } from '@/manage/filters';
import type { Controls, FilterProps } from './controls';

function Filter(filter: FilterProps<BooleanField>) {
  const language = useLanguage();
  const options = [
    { value: 'true', label: say(yes, language) },
    { value: 'false', label: say(no, language) },
  ];
  return <ChoiceFilter {...filter} options={options} />;
}

export const booleanControls: Controls<BooleanField, boolean> = {
  Input: (bound) => <FlagField {...bound} toValue={Boolean} />,
  Filter,
};
