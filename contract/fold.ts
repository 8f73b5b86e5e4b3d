/**
 * The form in which text is searched, sorted and held unique, on the server and on the device alike:
 * without letter case, accents or full-width variants. The database stores it, so changing this
 * function takes a migration.
 */
export function fold(text: string): string {
  // A list of 20,000 rows is folded while its user waits, and most of its texts are plain.
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return (
    text
      .normalize('NFKD')
      .toLowerCase()
      .replaceAll(/[\u0300-\u036F]/g, '')
      // Lower-casing picks a sigma by its place in the word, which would break substring search.
      .replaceAll('ς', 'σ')
      .normalize('NFC')
  );
}

/** Orders by code point, as both databases do. JavaScript's `<` compares UTF-16 units, which differs. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
