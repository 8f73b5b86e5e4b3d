import { useMemo, useState } from 'react';
import { type PickerOption, type PickerProps, SearchPicker } from './search-picker';

export type { PickerOption };

interface Props extends PickerProps {
  options: readonly PickerOption[];
  /** Returns the test that an option must pass for what was typed. */
  search: (typed: string) => (option: PickerOption) => boolean;
  /** Shown when `value` is not among the options. */
  fallbackLabel?: string | undefined;
}

/** One of an array of options, found by typing. */
export function Picker({ options, search, fallbackLabel, ...picker }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const found = useMemo(() => (typed ? options.filter(search(typed)) : options), [options, search, typed]);
  const label = options.find((option) => option.value === picker.value)?.label ?? fallbackLabel;
  return <SearchPicker {...picker} {...{ typed, found, label }} onType={setTyped} />;
}
