import type { KeyboardEvent } from 'react';

/** The controls of a row that can take the focus. */
export const controlsOf = (row: Element) => [
  ...row.querySelectorAll<HTMLElement>(':is(a[href], button, input):not(:disabled)'),
];

/** The index of the row to which a key moves the focus, if it is one that does. */
export function rowWantedBy(event: KeyboardEvent<HTMLElement>, current: number, count: number) {
  const { key, target, currentTarget: list } = event;
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  // A row's open menu lies outside the list, but React hands its keys up to it.
  if (event.defaultPrevented || isModified || !list.contains(target as Node)) return undefined;
  const wanted = { ArrowUp: current - 1, ArrowDown: current + 1, Home: 0, End: count - 1 }[key];
  return wanted !== undefined && wanted >= 0 && wanted < count ? wanted : undefined;
}

/** Focuses the row's control that is most like the one which has the focus, or the row itself if it has none. */
export function focusRow(list: HTMLElement | null, index: number) {
  const row = list?.querySelector<HTMLElement>(`:scope > [data-index="${index}"]`);
  if (!row) return;
  const controls = controlsOf(row);
  const from = document.activeElement;
  const alike = controls.find(
    ({ tagName, className }) => tagName === from?.tagName && className === from.className,
  );
  if (controls.length === 0 && !row.hasAttribute('tabindex')) row.tabIndex = -1;
  (alike ?? controls[0] ?? row).focus();
}
