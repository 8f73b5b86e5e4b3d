import { Box, Combobox, createListCollection, IconButton, useCombobox } from '@chakra-ui/react';
import { Check, ChevronsUpDown, X } from 'lucide-react';
import { type MouseEvent, type ReactNode, type Ref, useMemo } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { Rows } from './rows/rows';
import { Muted } from './text';

export interface PickerOption {
  value: string;
  label: string;
  /** Its level in a tree. */
  depth?: number;
  /** Tells it from others of the same label once a search has flattened the tree. */
  path?: string;
  /** How a Chinese `label` is read. */
  pinyin?: Record<string, string> | undefined;
  badge?: ReactNode;
}

/** What every picker takes. */
export interface PickerProps {
  value: string | null;
  onChange: (value: string) => void;
  /** Given if the choice may be taken back, by a button or by deleting its text. */
  onClear?: (() => void) | undefined;
  placeholder?: string | undefined;
  'aria-label'?: string | undefined;
  'aria-describedby'?: string | undefined;
  /** Shows each option's path before any search too, where labels repeat. */
  withPaths?: boolean | undefined;
  ref?: Ref<HTMLInputElement> | undefined;
}

interface Props extends PickerProps {
  /** What the user has typed since the list opened, or null while the box shows `label`. */
  typed: string | null;
  onType: (typed: string | null) => void;
  /** The options that match what was typed. */
  found: readonly PickerOption[];
  /** A line below them, such as that there are more. Without one, an empty list says that nothing matches. */
  note?: string | undefined;
  /** The name of `value`. */
  label: string | undefined;
}

/**
 * One of many, found by typing, where the caller does the finding. `Picker` does it for options in an array.
 * The list is not portalled, so that it stays inside a drawer's focus trap.
 */
export function SearchPicker(props: Props) {
  const { value, onChange, onClear, typed, onType, found, note, label, withPaths, ref, ...input } = props;
  const t = useText(common);
  const collection = useMemo(() => createListCollection({ items: found }), [found]);
  const keys = useMemo(() => found.map((option) => option.value), [found]);
  const clear = value ? onClear : undefined;
  const lastLine = note ?? (found.length === 0 && t('noOptions'));

  function type(text: string | null) {
    onType(text);
    if (text === '') clear?.();
  }

  function drawOption(index: number, row: object) {
    const option = found[index];
    return (
      option && (
        <Combobox.Item {...row} item={option}>
          <Box
            flex="1"
            py="1"
            overflowWrap="anywhere"
            style={{ paddingLeft: typed ? 0 : (option.depth ?? 0) * 14 }}
          >
            {option.label}
            {(typed || withPaths) && option.path && <Muted fontSize="xs">{option.path}</Muted>}
          </Box>
          {option.badge}
          {option.value === value && <Check />}
        </Combobox.Item>
      )
    );
  }

  const combobox = useCombobox({
    collection,
    value: value ? [value] : [],
    inputValue: typed ?? (value ? label : '') ?? '',
    inputBehavior: 'autohighlight',
    positioning: { strategy: 'fixed', sameWidth: true },
    translations: { triggerLabel: t('showOptions') },
    onInputValueChange: ({ inputValue, reason }) => type(reason === 'input-change' ? inputValue : null),
    onOpenChange: ({ open }) => open || onType(null),
    onValueChange: ({ value: [picked] }) => picked && onChange(picked),
  });

  /** The same press may be closing another picker's list, which would close one that opened before it had gone. */
  function openAfterPress(event: MouseEvent) {
    if (combobox.open) return;
    event.preventDefault();
    requestAnimationFrame(() => {
      if (value && keys.includes(value)) combobox.setHighlightValue(value);
      combobox.setOpen(true);
    });
  }

  return (
    <Combobox.RootProvider value={combobox}>
      <Combobox.Control>
        <Combobox.Input
          ref={ref}
          pe={clear && 'calc(var(--control) * 2)'}
          onFocus={({ target }) => target.select()}
          onClick={openAfterPress}
          {...input}
        />
        {clear && (
          <IconButton
            variant="ghost"
            position="absolute"
            top="0"
            right="var(--control)"
            aria-label={t('clearChoice', { name: label ?? '' })}
            onClick={() => {
              combobox.focus();
              clear();
            }}
          >
            <X />
          </IconButton>
        )}
        <Combobox.Trigger onClick={openAfterPress}>
          <ChevronsUpDown />
        </Combobox.Trigger>
      </Combobox.Control>
      {combobox.open && (
        <Combobox.Positioner>
          <Combobox.Content>
            <Rows as="div" keys={keys} highlighted={combobox.highlightedValue}>
              {drawOption}
            </Rows>
            {lastLine && <Muted p="2.5">{lastLine}</Muted>}
          </Combobox.Content>
        </Combobox.Positioner>
      )}
    </Combobox.RootProvider>
  );
}
