import { useState } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { fullNameOf, usePeopleById, usePeopleSearch } from '@/sync/options/people';
import { type PickerProps, SearchPicker } from '@/ui/search-picker';

interface Props extends Omit<PickerProps, 'onChange' | 'onClear'> {
  /** Gets null only if `clearable`. */
  onChange: (id: string | null) => void;
  clearable?: boolean | undefined;
  /** The ids of people who are not to be offered. */
  except?: readonly string[];
  /** The name of `value`, if that is not someone whom the user may pick. */
  fallbackLabel?: string | undefined;
}

/**
 * One of the active users, found by name, username or department. A collection whose form has it names `people`
 * in its `picksFrom`.
 *
 *     <Field label="Driver"><PersonPicker value={id} onChange={setId} clearable /></Field>
 */
export function PersonPicker({ onChange, clearable, except, fallbackLabel, ...picker }: Props) {
  const t = useText(common);
  const { value } = picker;
  const [typed, setTyped] = useState<string | null>(null);
  const { options, rest } = usePeopleSearch(typed ?? '', except);
  const personOf = usePeopleById(value ? [value] : [], fallbackLabel);
  return (
    <SearchPicker
      {...picker}
      typed={typed}
      onType={setTyped}
      found={options}
      note={rest && t(rest)}
      label={value ? fullNameOf(personOf(value)) : undefined}
      withPaths
      onChange={onChange}
      onClear={clearable ? () => onChange(null) : undefined}
    />
  );
}
