/** The style of a pseudo-element that shows this text, and hides it from screen readers where the browser can. */
export const unspoken = (text: string) => ({
  content: `"${text}"`,
  '@supports (content: "a" / "")': { content: `"${text}" / ""` },
});
