import { invisible } from './text/clean';
import { lookAlikes } from './text/look-alikes';

const plainFor = new Map(
  Object.entries(lookAlikes).flatMap(([plain, alikes]) => alikes.split('').map((alike) => [alike, plain])),
);
const lookAlike = new RegExp(`[${Object.values(lookAlikes).join('')}]`, 'g');

/** Arabic's stretching stroke, and the vowel points and hamzas that Hebrew and Arabic mostly leave out. */
const optionalMarks = /\u0640|(?=\p{Mn})[\u0591-\u05C7\u064B-\u065F\u0670]/gu;

/** These scripts put no spaces between words, and rosters pad a name of two characters to the width of three. */
const spacedIdeograph = / ?([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]) ?/gu;

/** A foreign name in Chinese has a dot between its parts, which those who look for it leave out. */
const dottedIdeograph = /(\p{sc=Han})\.(?=\p{sc=Han}|$)/gu;

/** Printable ASCII with single spaces between its words. */
const isPlain = (text: string) => !/[^ -_a-~]|^ | $| {2}/.test(text);

/** The part of `fold` under which no two usernames or codes have ever been alike. */
export const withoutCaseOrAccents = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[\u0300-\u036F]/g, '')
    // Lower-casing picks a sigma by its place in the word, which would break substring search.
    .replaceAll('ς', 'σ')
    .normalize('NFC');

/**
 * The form in which text is searched, sorted and held unique, on the server and on the device alike: without
 * letter case, accents, full-width variants, invisible marks or padding, and with look-alikes made plain.
 * The database stores it, so changing this function takes a migration.
 * @example fold('Wałęsa  O’Brien') // "walesa o'brien"
 */
export function fold(text: string): string {
  // A large list is folded while its user waits, and most of its texts are plain.
  if (isPlain(text)) return text.toLowerCase();
  // Typed for an apostrophe, and would decompose into a space and an accent.
  const parts = text.replaceAll('´', "'").normalize('NFKD');
  return withoutCaseOrAccents(parts.replaceAll(invisible, '').replaceAll(optionalMarks, ''))
    .replaceAll(lookAlike, (alike) => plainFor.get(alike) ?? alike)
    .replaceAll(/\s+/g, ' ')
    .replaceAll(spacedIdeograph, '$1')
    .replaceAll(dottedIdeograph, '$1')
    .trim();
}

/** Orders by code point, as both databases do. JavaScript's `<` compares UTF-16 units, which differs. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
