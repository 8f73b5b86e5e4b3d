import { type RefObject, useLayoutEffect, useRef } from 'react';

/** Longer than the gap of a double click or a double tap. */
const pauseMs = 500;

/**
 * Keeps the controls inside `list` from the pointer for a moment after its rows have moved, as when one leaves. Otherwise the
 * next row slides under the pointer, and the second half of a double click acts on that one too.
 *
 *     const list = useRef<HTMLUListElement>(null);
 *     useSteadyRows(list, rows.map((row) => row.id));
 */
export function useSteadyRows(list: RefObject<HTMLElement | null>, keys: readonly string[]) {
  const shown = useRef(keys);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  useLayoutEffect(() => {
    const [before, element] = [shown.current, list.current];
    shown.current = keys;
    if (!element || before.every((key, at) => key === keys[at])) return;
    // The rule for this attribute is in base.css.
    element.toggleAttribute('data-rows-moved', true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => element.removeAttribute('data-rows-moved'), pauseMs);
  }, [list, keys]);
}
