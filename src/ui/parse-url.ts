/** Nothing for text that is no address. `URL.parse` does the same, but came only with Safari 18. */
export function parseUrl(text: string) {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}
