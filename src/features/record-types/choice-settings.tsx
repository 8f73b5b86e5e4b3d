import { useText } from '@/i18n/messages';
import { useDictionary } from '@/sync/options/use-dictionary';
import { newOption, withConditionsAmong } from './changes';
import { useEditor } from './editor-context';
import { fieldMessages } from './field-messages';
import { Columns } from './inputs';
import type { KindProps } from './kinds';
import { OptionList } from './option-list';
import { useDictionaries } from './reads';
import { SelectSetting } from './selects';

/** Where a choice has its options from, what they are, and which one it starts with. */
export function ChoiceSettings(props: KindProps<'choice'>) {
  const { field, savedField, path, set } = props;
  const t = useText(fieldMessages);
  const { nameOf, mistakeAt, mistakeOf, edit } = useEditor();
  const dictionaries = useDictionaries();
  const { labels } = useDictionary(field.dictionary);
  const own = field.options?.filter(({ archived }) => !archived);
  const choices = own?.map(({ value, label }) => ({ value, label: nameOf(label) })) ?? labels;
  const sources = [
    [undefined, t('ownOptions')] as const,
    ...dictionaries.map(({ value, label }) => [value, t('dictionaryNamed', { name: label })] as const),
  ];

  function changeSource(dictionary: string | undefined) {
    set({ dictionary, options: dictionary ? undefined : [newOption(), newOption()], default: undefined });
    edit((draft) => withConditionsAmong(draft, field.id, []));
  }

  return (
    <>
      <Columns>
        <SelectSetting<string>
          label={t('options')}
          hint={savedField && t('fixedOnceSaved')}
          error={mistakeAt(`${path}.dictionary`) ?? mistakeOf(`${path}.options`)}
          disabled={Boolean(savedField)}
          options={sources}
          value={field.dictionary}
          onChange={changeSource}
        />
        <SelectSetting<string | number>
          label={t('default')}
          options={[[undefined, t('nothing')], ...choices.map(({ value, label }) => [value, label] as const)]}
          value={field.default}
          onChange={(value) => set({ default: value })}
        />
      </Columns>
      {!field.dictionary && <OptionList {...props} />}
    </>
  );
}
