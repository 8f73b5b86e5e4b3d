import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from 'react';
import { controlsOf } from './keyboard';

/** The indexes of a run of rows, both inclusive. */
export interface Range {
  first: number;
  last: number;
}

export interface FollowerProps {
  list: RefObject<HTMLElement | null>;
  keys: readonly string[];
  /** The index of the row that has the focus or the highlight, or -1. */
  current: number;
  range: Range;
  onRange: (range: Range) => void;
}

/** Where a list lies, and what its rows are like, in pixels. */
interface Layout {
  scroller: HTMLElement;
  /** From the top of all that scrolls to the first row. */
  top: number;
  gap: number;
  usualRowHeight: number;
}

function scrollerOf(list: HTMLElement) {
  let element = list.parentElement;
  while (element && getComputedStyle(element).overflowY !== 'auto') element = element.parentElement;
  return element ?? document.documentElement;
}

const topOf = (list: HTMLElement, scroller: HTMLElement) =>
  Math.round(list.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop);

const rowsOf = (list: HTMLElement) => [...list.querySelectorAll<HTMLElement>(':scope > [data-index]')];

function layoutOf(list: HTMLElement): Layout {
  const scroller = scrollerOf(list);
  const rows = rowsOf(list);
  return {
    scroller,
    top: topOf(list, scroller),
    gap: Number.parseFloat(getComputedStyle(list).rowGap) || 0,
    usualRowHeight: Math.round(rows.reduce((sum, row) => sum + row.offsetHeight, 0) / rows.length),
  };
}

/**
 * Tells a long `Rows` which of its rows are in view, and gives its spacers the height of those that are not. It
 * draws nothing itself, so the rows, and the focus in them, stay when it comes and goes with the list's length.
 */
export function ScrollFollower({ list, keys, current, range, onRange }: FollowerProps) {
  const [layout, setLayout] = useState<Layout>();

  // Before anything measures the page: with a new spacer still flat, the browser would pull the scroll position back.
  useLayoutEffect(() => {
    const { measurementsCache: places, options } = virtualizer;
    const placeOf = (row: Element | null) => places[Number(row?.getAttribute('data-index'))];
    for (const spacer of list.current?.querySelectorAll<HTMLElement>(':scope > [data-spacer]') ?? []) {
      const [above, below] = [placeOf(spacer.previousElementSibling), placeOf(spacer.nextElementSibling)];
      if (above && below) spacer.style.height = `${below.start - above.end - 2 * options.gap}px`;
    }
  });

  const virtualizer = useVirtualizer({
    enabled: layout !== undefined,
    count: keys.length,
    getItemKey: useCallback((index: number) => keys[index] ?? index, [keys]),
    getScrollElement: () => layout?.scroller ?? null,
    estimateSize: () => layout?.usualRowHeight ?? 0,
    scrollMargin: layout?.top,
    gap: layout?.gap,
    overscan: 3,
  });
  const inView = virtualizer.getVirtualItems();
  const [first, last] = [inView[0]?.index, inView.at(-1)?.index];

  // After every render, since rows may have come or gone, and what is above the list may have grown.
  // oxlint-disable-next-line react/exhaustive-deps
  useLayoutEffect(() => {
    if (!list.current) return;
    if (!layout) return setLayout(layoutOf(list.current));
    const top = topOf(list.current, layout.scroller);
    if (Math.abs(top - layout.top) > 1) setLayout({ ...layout, top });

    // Lets go of the rows that are gone.
    virtualizer.measureElement(null);
    for (const row of rowsOf(list.current)) {
      virtualizer.measureElement(row);
      // Tab would pass over a row without a control, and over all the rows after it that are not drawn.
      if (row.role !== 'option' && controlsOf(row).length === 0) row.tabIndex = 0;
    }
    if (first !== undefined && last !== undefined && (first !== range.first || last !== range.last))
      onRange({ first, last });
  });

  // The browser scrolls to the focus, but after a jump the rows around it turn out taller or lower than guessed.
  const lastCurrent = useRef(keys[current]);
  useLayoutEffect(() => {
    if (keys[current] === lastCurrent.current) return;
    lastCurrent.current = keys[current];
    if (current >= 0 && (current < range.first || current > range.last)) virtualizer.scrollToIndex(current);
  });

  return null;
}
