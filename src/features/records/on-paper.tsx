import { Global } from '@emotion/react';

/** A tab behind another is hidden by its style, and is not what the user means to print. */
const printed = '[data-printed]:not([style*="display: none"] *)';
const around = `:is(html, body, body *):has(${printed})`;

const styles = `@media print {
  ${around} {
    display: block !important; position: static !important; height: auto !important; overflow: visible !important;
    background: white !important;
  }
  ${around} > :not([data-printed], :has(${printed})) { display: none !important; }
  [data-printed], [data-printed] * { color: black !important; background: none !important; border-color: #bbb !important; }
  [data-printed] button:not(:has(img)) { display: none !important; }
}`;

/**
 * Paper gets only the element that is marked `data-printed`: whole, black on white and without its buttons. The shell
 * would cut it off at the height of the window.
 */
export const OnPaper = () => <Global styles={styles} />;
