import { Box, Button, Flex, IconButton, Stack } from '@chakra-ui/react';
import { Archive, ArchiveRestore, Plus, X } from 'lucide-react';
import { type ClipboardEvent, useState } from 'react';
import type { ChoiceOption } from '#contract/fields/choice';
import { limits } from '#contract/limits';
import type { TypeField } from '#contract/records/definition';
import { useText } from '@/i18n/messages';
import { useDictionary } from '@/sync/use-dictionary';
import { Muted } from '@/ui/text';
import { moved, newOption, noText, textIn } from './changes';
import { useEditor } from './editor-context';
import { Columns, WordsInput } from './inputs';
import { messages } from './messages';
import { useDictionaries } from './reads';
import { SelectInput, SelectSetting, useToneOptions } from './selects';
import { SortableList } from './sortable';

interface Props {
  field: Extract<TypeField, { kind: 'choice' }>;
  savedField: TypeField | undefined;
  path: string;
  set: (changes: object) => void;
}

function OptionList({ field, savedField, path, set }: Props) {
  const t = useText(messages);
  const { nameOf, mistakeAt, writing, edit } = useEditor();
  const toneOptions = useToneOptions();
  const [added, setAdded] = useState<ChoiceOption['value']>();
  const { options = [] } = field;
  const offered = options.filter(({ archived }) => !archived);
  const archived = options.filter((option) => option.archived);
  const savedOptions = (savedField?.kind === 'choice' && savedField.options) || [];
  const isSaved = ({ value }: ChoiceOption) => savedOptions.some((option) => option.value === value);
  const changed = (option: ChoiceOption, changes: Partial<ChoiceOption>) =>
    options.map((one) => (one === option ? { ...one, ...changes } : one));

  /** Puts options with these labels at a place, instead of the `replacing` that are there. */
  function insert(at: number, labels: ChoiceOption['label'][], replacing = 0) {
    const numbers = options.flatMap(({ value }) => (typeof value === 'number' ? value : []));
    const fresh = labels.map((label, later) =>
      numbers.length > 0 ? { value: Math.max(...numbers) + 1 + later, label } : newOption(label),
    );
    setAdded(fresh.at(-1)?.value);
    set({ options: [...options.slice(0, at), ...fresh, ...options.slice(at + replacing)] });
  }

  function pasteLines(event: ClipboardEvent, option: ChoiceOption) {
    const lines = event.clipboardData
      .getData('text')
      .split(/\s*\n\s*/)
      .filter(Boolean);
    if (lines.length < 2) return;
    event.preventDefault();
    const isBlank = option.label === noText && !isSaved(option);
    const labels = lines.slice(0, limits.optionsOfField).map((line) => textIn(writing, line));
    insert(options.indexOf(option) + Number(!isBlank), labels, Number(isBlank));
  }

  function remove(option: ChoiceOption) {
    const rest = isSaved(option)
      ? changed(option, { archived: true })
      : options.filter((one) => one !== option);
    set({ options: rest, default: field.default === option.value ? undefined : field.default });
    // Records that hold an archived option still meet a condition on it.
    if (isSaved(option)) return;
    const withoutIt = ({ showIf, ...other }: TypeField): TypeField => ({
      ...other,
      showIf:
        showIf?.field === field.id
          ? { ...showIf, is: showIf.is.filter((one) => one !== option.value) }
          : showIf,
    });
    edit((draft) => ({ ...draft, fields: draft.fields.map(withoutIt) }));
  }

  return (
    <Stack gap="1.5">
      <SortableList
        label={t('options')}
        items={offered.map(({ value, label }) => ({ key: String(value), name: nameOf(label) }))}
        onMove={(from, to) => set({ options: [...moved(offered, from, to), ...archived] })}
      >
        {(at, handle) => {
          const option = offered[at];
          if (!option) return null;
          const name = nameOf(option.label);
          const mistake = mistakeAt(`${path}.options.${options.indexOf(option)}`);
          return (
            <>
              <Flex gap="1" ms="-2" bg="bg" borderRadius="md">
                {handle}
                <WordsInput
                  aria-label={t('optionNumber', { number: at + 1 })}
                  aria-invalid={Boolean(mistake)}
                  placeholder={t('optionNumber', { number: at + 1 })}
                  autoFocus={option.value === added}
                  value={option.label}
                  onChange={(label = noText) => set({ options: changed(option, { label }) })}
                  onPaste={(event) => pasteLines(event, option)}
                  onKeyDown={({ key, nativeEvent }) =>
                    key === 'Enter' &&
                    !nativeEvent.isComposing &&
                    insert(options.indexOf(option) + 1, [noText])
                  }
                />
                <Box w={{ base: '5.5rem', sm: '7.5rem' }} flexShrink="0">
                  <SelectInput
                    name={t('colourOf', { name })}
                    options={toneOptions}
                    value={option.tone}
                    onChange={(tone) => set({ options: changed(option, { tone }) })}
                  />
                </Box>
                <IconButton
                  variant="ghost"
                  aria-label={t(isSaved(option) ? 'archiveNamed' : 'removeNamed', { name })}
                  title={t(isSaved(option) ? 'archive' : 'remove')}
                  onClick={() => remove(option)}
                >
                  {isSaved(option) ? <Archive /> : <X />}
                </IconButton>
              </Flex>
              {mistake && (
                <Muted ps="control" color="danger.fg">
                  {mistake}
                </Muted>
              )}
            </>
          );
        }}
      </SortableList>
      <Flex align="center" wrap="wrap" gap="2">
        <Button
          disabled={options.length >= limits.optionsOfField}
          onClick={() => insert(options.length, [noText])}
        >
          <Plus />
          {t('addOption')}
        </Button>
        {archived.map((option) => (
          <Button
            key={option.value}
            variant="ghost"
            onClick={() => set({ options: changed(option, { archived: undefined }) })}
          >
            <ArchiveRestore />
            {t('bringBackNamed', { name: nameOf(option.label) })}
          </Button>
        ))}
        <Muted>{t('pasteOptions')}</Muted>
      </Flex>
    </Stack>
  );
}

/** Where a choice has its options from, what they are, and which one it starts with. */
export function ChoiceSettings(props: Props) {
  const { field, savedField, path, set } = props;
  const t = useText(messages);
  const { nameOf, mistakeAt, mistakeOf } = useEditor();
  const dictionaries = useDictionaries();
  const { labels } = useDictionary(field.dictionary);
  const own = field.options?.filter(({ archived }) => !archived);
  const choices = own?.map(({ value, label }) => ({ value, label: nameOf(label) })) ?? labels;
  const sources = [
    [undefined, t('ownOptions')] as const,
    ...dictionaries.map(({ value, label }) => [value, t('dictionaryNamed', { name: label })] as const),
  ];
  const changeSource = (dictionary: string | undefined) =>
    set({ dictionary, options: dictionary ? undefined : [newOption(), newOption()], default: undefined });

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
