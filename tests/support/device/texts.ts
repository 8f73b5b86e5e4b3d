import fc from 'fast-check';
import { cleanText } from '#contract/text/clean';

/** Few enough to collide, and chosen where folding, collation and LIKE are apt to disagree. */
const pieces = [
  ...'a A b Z z 1 10 2 é É e e\u0301 ñ ü Ü ß ss İ ı i Σ σ ς Я я й'.split(' '),
  ...'张 张三 李 阿 𠮷 Ａ ａ ｱ が 한 ㈱ ﬁ ℃ 😀 \uFFFD \u0301 ´'.split(' '),
  ...'% _ ! \\ \' " & + - .'.split(' '),
  ...'ø Ł ’ – · 曾 伟 吕 z w zh wei lv 0 (0) \u200B \u202A'.split(' '),
  ' ',
  '\u3000',
];

export const anyText = (maxLength = 3) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });

export const someText = anyText().filter((text) => cleanText(text) !== '');
