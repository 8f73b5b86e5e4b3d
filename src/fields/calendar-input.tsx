import { Input } from '@chakra-ui/react';
import { type SyntheticEvent, useState } from 'react';
import { type Bound, useBound } from '@/manage/fields';
import { Field } from '@/ui/field';

interface Props extends Bound {
  type: 'date' | 'datetime-local';
  /** From the form's value to the input's text, and back. */
  toText: (value: string) => string;
  toValue: (text: string) => string;
}

/** A half-typed date reads as empty. Saving that would drop it unseen, so the form gets something that it refuses. */
const unfinished = 'unfinished';

/** The browser's own input for a date, or a date and a time. */
export function CalendarInput({ type, toText, toValue, ...bound }: Props) {
  const { control, frame } = useBound<string | null>(bound);
  // An input that is handed another text than it gave, while its year is half typed, loses its place.
  const [typed, setTyped] = useState<{ text: string; value: string | null }>();
  const text =
    typed && typed.value === control.value ? typed.text : control.value ? toText(control.value) : '';

  function read({ currentTarget: input }: SyntheticEvent<HTMLInputElement>) {
    const { badInput } = input.validity;
    if (input.value === text && badInput === (control.value === unfinished)) return;
    const value = badInput ? unfinished : input.value ? toValue(input.value) : null;
    setTyped({ text: input.value, value });
    control.onChange(value);
  }

  return (
    <Field {...frame}>
      <Input
        {...control}
        type={type}
        max={type === 'date' ? '9999-12-31' : '9999-12-31T23:59'}
        value={text}
        onChange={read}
        // There is no change event until every part is filled in.
        onKeyUp={read}
      />
    </Field>
  );
}
