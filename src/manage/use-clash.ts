import { useState } from 'react';
import type { Path, PathValue, UseFormReturn } from 'react-hook-form';
import type { Conflict } from '#contract/codes';
import type { Fields } from '@/offline/entry';

export interface Clash {
  conflict: Conflict;
  /** The fields that hold the colleague's value. */
  theirs: ReadonlySet<string>;
  /** For each clashing field, the value of the side that is not in the form. */
  aside: Fields;
}

const clashOf = (conflict: Conflict | null): Clash | null =>
  conflict && { conflict, theirs: new Set(), aside: conflict.current };

/** A conflict in an open form. Choosing a side swaps it into the field, so neither loses what was typed into it. */
export function useClash<Form extends Fields>(form: UseFormReturn<Form>, first: Conflict | null) {
  const [clash, setClash] = useState(() => clashOf(first));

  function choose(theirs: ReadonlySet<string>) {
    if (!clash) return;
    const aside = { ...clash.aside };
    for (const field of clash.conflict.conflicts) {
      if (theirs.has(field) === clash.theirs.has(field)) continue;
      const name = field as Path<Form>;
      aside[field] = form.getValues(name);
      form.setValue(name, clash.aside[field] as PathValue<Form, Path<Form>>, {
        shouldDirty: true,
        shouldValidate: true,
      });
    }
    setClash({ ...clash, theirs, aside });
  }

  return { clash, choose, setConflict: (conflict: Conflict | null) => setClash(clashOf(conflict)) };
}

/** What each side would save, given the form's present values. */
export function sidesOf({ conflict, theirs, aside }: Clash, typed: Fields) {
  const side = (isTheirs: boolean) =>
    Object.fromEntries(
      conflict.conflicts.map((field) => [field, (theirs.has(field) === isTheirs ? typed : aside)[field]]),
    );
  return { mine: side(false), conflict: { ...conflict, current: side(true) } };
}
