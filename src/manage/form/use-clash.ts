import { useState } from 'react';
import type { Path, PathValue, UseFormReturn } from 'react-hook-form';
import type { Conflict } from '#contract/codes';
import type { Fields } from '@/offline/outbox/entry';
import type { Choices, Side } from '@/offline/outbox/resolve';

export interface Clash {
  conflict: Conflict;
  /** Until a side is chosen, a field holds the author's own value. */
  choices: Choices;
  /** For each clashing field, the value of the side that is not in the form. */
  aside: Fields;
}

export const clashOf = (conflict: Conflict | null): Clash | null =>
  conflict && { conflict, choices: {}, aside: conflict.current };

/** A conflict in an open form. Choosing a side swaps it into the field, so neither loses what was typed into it. */
export function useClash<Form extends Fields>(form: UseFormReturn<Form>, first: Clash | null) {
  const [clash, setClash] = useState(first);

  function choose(field: string, side: Side) {
    if (!clash) return;
    const aside = { ...clash.aside };
    if (side !== (clash.choices[field] ?? 'yours')) {
      const name = field as Path<Form>;
      aside[field] = form.getValues(name);
      form.setValue(name, clash.aside[field] as PathValue<Form, Path<Form>>, {
        shouldDirty: true,
        shouldValidate: true,
      });
    }
    form.clearErrors('root');
    setClash({ ...clash, choices: { ...clash.choices, [field]: side }, aside });
  }

  return { clash, choose, setConflict: (conflict: Conflict | null) => setClash(clashOf(conflict)) };
}

/** What each side would save, given the form's present values. */
export function sidesOf({ conflict, choices, aside }: Clash, typed: Fields) {
  const valuesOf = (side: Side) =>
    Object.fromEntries(
      conflict.conflicts.map((field) => [
        field,
        ((choices[field] ?? 'yours') === side ? typed : aside)[field],
      ]),
    );
  return { mine: valuesOf('yours'), conflict: { ...conflict, current: valuesOf('theirs') } };
}
