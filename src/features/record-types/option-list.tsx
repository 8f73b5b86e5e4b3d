import { Box, Button, Flex, IconButton, Stack, useCallbackRef } from '@chakra-ui/react';
import { Archive, ArchiveRestore, Plus, X } from 'lucide-react';
import { type ClipboardEvent, memo, type ReactNode, useState } from 'react';
import type { ChoiceOption } from '#contract/fields/choice';
import { type Language, say, type Text } from '#contract/language';
import { limits } from '#contract/limits';
import { useText } from '@/i18n/messages';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { moved, newOption, noText, textIn, withConditionsAmong } from './changes';
import { useEditor } from './editor-context';
import { fieldMessages } from './field-messages';
import { WordsInput } from './inputs';
import type { KindProps } from './kinds';
import { SelectInput, useToneOptions } from './selects';
import { SortableList } from './sortable';

interface RowProps {
  option: ChoiceOption;
  /** Its place among those that are offered, from 1. */
  number: number;
  name: string;
  writing: Language;
  handle: ReactNode;
  mistake: string | undefined;
  isSaved: boolean;
  isJustAdded: boolean;
  onChange: (option: ChoiceOption, changes: Partial<ChoiceOption>) => void;
  /** Asks for options with these labels below it. */
  onInsert: (option: ChoiceOption, labels: Text[]) => void;
  onRemove: (option: ChoiceOption) => void;
}

/** A choice may have hundreds, so a key that is typed draws only its own. */
const OptionRow = memo(function OptionRow(props: RowProps) {
  const { option, number, name, writing, handle, mistake, isSaved, onChange, onInsert } = props;
  const t = useText(fieldMessages);
  const toneOptions = useToneOptions();

  function pasteLines(event: ClipboardEvent) {
    const lines = event.clipboardData
      .getData('text')
      .trim()
      .split(/\s*\n\s*/);
    if (lines.length < 2) return;
    event.preventDefault();
    // A column that is copied from a spreadsheet repeats its values.
    const labels = [...new Set(lines)].map((line) => textIn(writing, line));
    onInsert(option, labels);
  }

  return (
    <>
      <Flex gap="1" ms="-2" bg="bg" borderRadius="md">
        {handle}
        <WordsInput
          writing={writing}
          aria-label={t('optionNumber', { number })}
          aria-invalid={Boolean(mistake)}
          placeholder={t('optionNumber', { number })}
          autoFocus={props.isJustAdded}
          value={option.label}
          onChange={(label = noText) => onChange(option, { label })}
          onPaste={pasteLines}
          onKeyDown={({ key, nativeEvent }) =>
            key === 'Enter' && !nativeEvent.isComposing && onInsert(option, [noText])
          }
        />
        <Box w={{ base: '5.5rem', sm: '7.5rem' }} flexShrink="0">
          <SelectInput
            name={t('colourOf', { name })}
            options={toneOptions}
            value={option.tone}
            onChange={(tone) => onChange(option, { tone })}
          />
        </Box>
        <IconButton
          variant="ghost"
          aria-label={t(isSaved ? 'archiveNamed' : 'removeNamed', { name })}
          title={t(isSaved ? 'archive' : 'remove')}
          onClick={() => props.onRemove(option)}
        >
          {isSaved ? <Archive /> : <X />}
        </IconButton>
      </Flex>
      {mistake && (
        <Muted ps="control" color="danger.fg">
          {mistake}
        </Muted>
      )}
    </>
  );
});

/** A choice's own options. One that has been saved may be held by records, so it is archived rather than removed. */
export function OptionList({ field, savedField, path, set }: KindProps<'choice'>) {
  const t = useText(fieldMessages);
  const { nameOf, mistakeAt, writing, edit } = useEditor();
  const [added, setAdded] = useState<ChoiceOption['value']>();
  const { options = [] } = field;
  const offered = options.filter(({ archived }) => !archived);
  const archived = options.filter((option) => option.archived);
  const savedOptions = (savedField?.kind === 'choice' && savedField.options) || [];
  const saved = new Map(savedOptions.map((option) => [option.value, option]));
  const isFull = options.length >= limits.optionsOfField;
  const mostOptions = t('mostOptions', { most: limits.optionsOfField });

  function setOptions(next: ChoiceOption[]) {
    set({
      options: next,
      default: next.find(({ value, archived }) => value === field.default && !archived)?.value,
    });
    edit((draft) => withConditionsAmong(draft, field.id, next));
  }

  const change = useCallbackRef((option: ChoiceOption, changes: Partial<ChoiceOption>) =>
    setOptions(options.map((one) => (one === option ? { ...one, ...changes } : one))),
  );

  const insert = useCallbackRef((above: ChoiceOption | undefined, labels: Text[]) => {
    const numbers = options.flatMap(({ value }) => (typeof value === 'number' ? value : []));
    const fresh = labels.map((label, later) =>
      numbers.length > 0 ? { value: Math.max(...numbers) + 1 + later, label } : newOption(label),
    );
    const at = above ? options.indexOf(above) + 1 : options.length;
    // A pasted list takes the place of the options that were waiting for a label.
    const next = [...options.slice(0, at), ...fresh, ...options.slice(at)].filter(
      ({ value, label }) => labels.includes(noText) || say(label, writing) || saved.has(value),
    );
    if (next.length > limits.optionsOfField)
      return toast('error', `${mostOptions} ${t('optionsRefused', { total: next.length })}`);
    setAdded(fresh.at(-1)?.value);
    setOptions(next);
  });

  const remove = useCallbackRef((option: ChoiceOption) => {
    const before = saved.get(option.value);
    // An archived option has no input in which a blank or overlong label could be put right.
    const hasBadLabel = option.label === noText || mistakeAt(`${path}.options.${options.indexOf(option)}`);
    if (before) return change(option, { archived: true, ...(hasBadLabel && { label: before.label }) });
    setOptions(options.filter((one) => one !== option));
  });

  return (
    <Stack gap="1.5">
      <SortableList
        label={t('options')}
        items={offered}
        keyOf={({ value }) => String(value)}
        onMove={(from, to) => set({ options: [...moved(offered, from, to), ...archived] })}
      >
        {(option, handle, at) => (
          <OptionRow
            {...{ option, handle, writing }}
            number={at + 1}
            name={nameOf(option.label)}
            mistake={mistakeAt(`${path}.options.${options.indexOf(option)}`)}
            isSaved={saved.has(option.value)}
            isJustAdded={option.value === added}
            onChange={change}
            onInsert={insert}
            onRemove={remove}
          />
        )}
      </SortableList>
      <Flex align="center" wrap="wrap" gap="2">
        <Button disabled={isFull} onClick={() => insert(undefined, [noText])}>
          <Plus />
          {t('addOption')}
        </Button>
        {archived.map((option) => (
          <Button key={option.value} variant="ghost" onClick={() => change(option, { archived: undefined })}>
            <ArchiveRestore />
            {t('bringBackNamed', { name: nameOf(option.label) })}
          </Button>
        ))}
        <Muted>{isFull ? mostOptions : t('pasteOptions')}</Muted>
      </Flex>
    </Stack>
  );
}
