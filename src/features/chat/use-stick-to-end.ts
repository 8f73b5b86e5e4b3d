import { useLayoutEffect, useRef, useState } from 'react';

const nearEndPx = 48;

interface Anchor {
  row: HTMLElement;
  /** From its lower edge to that of the list. */
  rise: number;
}

const lowerEdge = (element: Element) => element.getBoundingClientRect().bottom;

/**
 * For a list in a `column-reverse` scroller, which counts from its end: the browser then stays at the end,
 * and keeps its place as rows are added above. This keeps the place when a render changes rows below it.
 */
export function useStickToEnd() {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLOListElement>(null);
  const anchor = useRef<Anchor>(undefined);
  const [isAtEnd, setAtEnd] = useState(true);

  function onScroll() {
    const [box, content] = [scroller.current, list.current];
    if (!box || !content) return;
    const atEnd = -box.scrollTop < nearEndPx;
    const { top } = box.getBoundingClientRect();
    const row = atEnd ? undefined : [...content.querySelectorAll('li')].find((item) => lowerEdge(item) > top);
    anchor.current = row && { row, rise: lowerEdge(content) - lowerEdge(row) };
    setAtEnd(atEnd);
  }

  useLayoutEffect(() => {
    const [box, content, held] = [scroller.current, list.current, anchor.current];
    if (!box || !content || !held?.row.isConnected) return;
    const rise = lowerEdge(content) - lowerEdge(held.row);
    // Setting it needlessly would stop a finger's fling.
    if (Math.abs(rise - held.rise) >= 1) box.scrollTop -= rise - held.rise;
    anchor.current = { ...held, rise };
  });

  function toEnd() {
    anchor.current = undefined;
    scroller.current?.scrollTo({ top: 0 });
    setAtEnd(true);
  }

  return { scroller, list, onScroll, isAtEnd, toEnd };
}
