import { type MouseEvent, useRef } from 'react';

/**
 * Drops the second half of a double click whose first half was elsewhere: on the button that opened a form, say, or on
 * the one that closed a dialog over it. It would press whichever control has come under the pointer.
 * @example <form onClickCapture={useStrayClickGuard()} />
 */
export function useStrayClickGuard() {
  const wasLastInside = useRef(false);
  return (event: MouseEvent) => {
    // React also brings the clicks of a dialog that the form has opened.
    const isInside = event.currentTarget.contains(event.target as Node);
    if (isInside && event.detail > 1 && !wasLastInside.current) {
      event.preventDefault();
      event.stopPropagation();
    } else wasLastInside.current = isInside;
  };
}
